"""How like the validated texts a pair is.

Two journalists look like one person beside a population of bloggers. So the sharp calibration, which knows one
genre well, is trusted only as far as both texts clearly belong to that genre.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex
from scipy.special import expit, logit

from penmark.evidence.logistic import fit_binary
from penmark.features.topics import TopicVectors
from penmark.language.tokens import tokenize
from penmark.verification.comparer import Pair
from penmark.verification.fusion import balanced, with_length
from penmark.verification.measures import Measures

# The largest ratio, either way, for texts of a kind that nothing shipped has seen.
CAP = 10
# The genre classifier knows a few genres only. Its log odds are bounded, and lowered for all the others.
_SUREST, _UNKNOWN_GENRES = 7.0, 3.0
# Standard deviations below the home genre's typicality, in the worst block of both texts, where doubt begins.
_ATYPICAL = 2.0
_SAME_GENRE = 0.05
# A cosine of topic vectors that few pairs of different bloggers reach, at this length.
_SAME_SUBJECT, _SUBJECT_CHARACTERS = 0.6, 3000

_MAIL = regex.compile(
    r"""\A(?:Hi|Hello|Hey|Dear|Good\ (?:morning|afternoon|evening))\b[^\n]{0,40}\n
      | \n(?:(?:Kind|Best|Warm)\ (?:regards|wishes)|Regards|Best|Cheers|(?:Many\ )?thanks|(?:Yours\ )?sincerely
             |Yours\ (?:faithfully|truly))[,.!]?(?:\n[^\n]{0,60}){0,4}\Z
      | ^(?:Subject|From|To|件名):\ | お世話になっ?て|お疲れ様です|よろしくお願い(?:いた|致)?します""",
    regex.VERBOSE | regex.IGNORECASE | regex.MULTILINE,
)
_EMOJI = regex.compile(r"[\U0001F300-\U0001FAFF]")
# Aozora writes numbers in kanji, and has none of these words.
_MODERN_JAPANESE = regex.compile(
    r"""[0-9]+[年月日時分円人回個歳%％]|https?:|[（(]笑[)）]|[ぁ-ん]w{2,}|[♪☆★]|令和|平成
      |メール|ネット|スマホ|パソコン|アプリ|サイト|ブログ|コンビニ|オンライン|データ|システム|サービス|プロジェクト
      |スタッフ|メンバー|イベント|チェック|スケジュール|コミュニケーション|ストレス|テレビ|ゲーム|携帯電話|ユーザー
      |めっちゃ|ヤバ|やば[いく]|マジ[でか]|って感じ|みたいな感じ|させていただ|とても[^。]{0,12}でした|取り組[みむん]""",
    regex.VERBOSE,
)


@dataclass(frozen=True)
class Familiarity:
    """`curves` and `spreads` give the home genre's typicality in each block, as quadratics in log length.

    `likeness` gives the log odds of the home genre from how alike a pair is: in other genres, everyone is.
    """

    home: np.ndarray
    curves: np.ndarray
    spreads: np.ndarray
    likeness: np.ndarray

    @classmethod
    def learn(cls, home: int, at_home: Measures, elsewhere: Sequence[Measures]) -> "Familiarity":
        basis = _basis(at_home["words"]).reshape(-1, 3)
        values = at_home["typicality"].reshape(len(basis), -1)
        curves = np.linalg.lstsq(basis, values)[0]
        spreads = np.linalg.lstsq(basis, np.abs(values - basis @ curves) * np.sqrt(np.pi / 2))[0]
        terms = np.vstack([_likeness_terms(measures) for measures in (at_home, *elsewhere)])
        inside = np.arange(len(terms)) < len(at_home["words"])
        prior = np.zeros(terms.shape[1]), np.full(terms.shape[1], 0.3)
        return cls(np.array(home), curves, spreads, fit_binary(terms, inside * 1.0, 1000 * balanced(inside), *prior))

    def trust(self, measures: Measures) -> np.ndarray:
        """From 0 to 1: how surely each pair is of the home genre."""
        wording = logit(np.clip(measures["genres"][:, :, int(self.home)], 1e-9, 1 - 1e-9)).mean(axis=1)
        basis = _basis(measures["words"])
        deviations = (measures["typicality"] - basis @ self.curves) / np.maximum(basis @ self.spreads, 1e-3)
        oddness = np.maximum(-deviations.min(axis=2).max(axis=1) - _ATYPICAL, 0)
        odds = np.minimum(wording, _SUREST) + _likeness_terms(measures) @ self.likeness - 3 * oddness
        return expit(1.5 * (odds - _UNKNOWN_GENRES))


def _likeness_terms(measures: Measures) -> np.ndarray:
    style = measures["style"]
    terms = [
        np.ones(len(style)),
        *(3 * term for term in (style, style**2, measures["style own"], measures["style cohort"])),
    ]
    return with_length(terms, measures["words"])


def genres_differ(chances: np.ndarray) -> bool:
    """`chances` has a row of genre probabilities for each side."""
    return bool(chances.prod(axis=0).sum() < _SAME_GENRE)


def same_subject(pair: Pair, topics: TopicVectors) -> bool:
    """Two people on one subject share far more words than the validation's pairs of strangers did."""
    first, second = topics.embed(tokenize([text[:_SUBJECT_CHARACTERS] for text in (pair.known_text, pair.questioned)]))
    return bool(first @ second > _SAME_SUBJECT)


def unseen_kind(text: str, language: str) -> str | None:
    """A key of `UNSEEN_KINDS`, if the text shows signs of being one."""
    if _MAIL.search(text):
        return "email"
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    unfinished = sum(line[-1].isalnum() and len(line) < (55 if language == "en" else 20) for line in lines)
    if _EMOJI.search(text) or (len(lines) >= 5 and unfinished > len(lines) / 2):
        return "chat"
    # One such word in a long work may be chance.
    if language == "ja" and len(_MODERN_JAPANESE.findall(text)) > len(text) // 1500:
        return "modern-japanese"
    return None


def _basis(words: np.ndarray) -> np.ndarray:
    length = np.log(np.clip(words, 25, 1200) / 300)
    return np.stack([np.ones_like(length), length, length**2], axis=-1)
