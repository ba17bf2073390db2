"""Sentences with each content word reduced to its part of speech, after POSNoise (Halvani and Graner 2021)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from zlib import crc32

import numpy as np
import regex

from penmark.errors import PenmarkError
from penmark.language.detect import language_name
from penmark.language.english import FUNCTION_WORDS
from penmark.language.spans import sentence_spans
from penmark.language.tagging import english_pipeline, japanese_tagger

END = 0
"""The symbol that closes each sentence."""

Token = tuple[str, int, int]  # what is shown, and the span that it stands for

_LONGEST_SENTENCE = 5000  # characters: longer ones are cut, which bounds the taggers' memory
_CACHED_SENTENCES = 200_000
_UNTAGGABLE = regex.compile(r"[\s\p{Cc}\p{Cs}]")
_WORDLIKE = regex.compile(r"[\p{L}\p{N}]")
_FULL_STOP = regex.compile(r"[.!?]+")
# Curled quotes are the word processor's doing, and mislead the tagger.
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")

_ENGLISH_CLASSES = {
    tag: f"‹{name}›"
    for name, tags in {
        "noun": "NN NNS",
        "name": "NNP NNPS",
        "verb": "VB VBD VBG VBN VBP VBZ",
        "adjective": "JJ JJR JJS",
        "adverb": "RB RBR RBS",
        "number": "CD",
    }.items()
    for tag in tags.split()
}

# IPAdic's classes: particles, auxiliaries, conjunctions, adnominals, adverbs, interjections and fillers;
# then, within the open classes, pronouns and dependent words.
_JAPANESE_CLOSED = frozenset(("助詞", "助動詞", "接続詞", "連体詞", "副詞", "感動詞", "フィラー"))
_JAPANESE_DEPENDENT = frozenset(("代名詞", "非自立", "特殊", "動詞非自立的"))
_LIGHT_LEMMAS = """する ある 有る 在る いる 居る おる なる 成る いう 言う 云う 思う おもう 見る みる 来る くる 行く
いく ゆく できる 出来る やる しれる 知れる ない 無い よい いい 良い"""
_JAPANESE_LIGHT = frozenset(_LIGHT_LEMMAS.split())


@dataclass(frozen=True)
class MaskedText:
    """Hashes of the masked tokens, with `END` after each sentence, and the (start, end) characters of each.

    An `END` has the span of the token before it.
    """

    symbols: np.ndarray
    spans: np.ndarray


class PosMasker:
    """Masks texts, and remembers each sentence, since excerpts of one text repeat them."""

    def __init__(self, language: str) -> None:
        if language not in _MASKS:
            raise PenmarkError(
                f"Parts of speech can be tagged in English and Japanese only, not in {language_name(language)}."
            )
        self._language = language
        self._seen: dict[str, np.ndarray] = {}

    def mask(self, texts: Sequence[str]) -> list[MaskedText]:
        if len(self._seen) > _CACHED_SENTENCES:
            self._seen = {}
        seen = self._seen
        split = [list(_sentences(text)) for text in texts]
        new = list(dict.fromkeys(sentence for text in split for _, sentence in text if sentence not in seen))
        if new:
            seen.update(zip(new, map(_encode, mask_sentences(new, self._language)), strict=True))
        masked = []
        for text in split:
            rows = np.concatenate([_encode([]), *(seen[sentence] + (0, start, start) for start, sentence in text)])
            masked.append(MaskedText(rows[:, 0].astype(np.uint32), rows[:, 1:]))
        return masked


def mask_sentences(sentences: Sequence[str], language: str) -> Iterator[list[Token]]:
    """Each sentence's tokens, a hidden one as its class in ‹›. An empty token ends a sentence within it."""
    return _MASKS[language]([_UNTAGGABLE.sub(" ", sentence) for sentence in sentences])


def _encode(tokens: list[Token]) -> np.ndarray:
    """A row of (symbol, start, end) for each token, and for the sentence's end."""
    if tokens and tokens[-1][0]:
        tokens = [*tokens, ("", *tokens[-1][1:])]
    # The CRC of the empty token is END.
    return np.array([(crc32(shown.encode()), start, end) for shown, start, end in tokens], np.int64).reshape(-1, 3)


def _sentences(text: str) -> Iterator[tuple[int, str]]:
    for first, end in sentence_spans(text):
        for start in range(first, end, _LONGEST_SENTENCE):
            yield start, text[start : min(start + _LONGEST_SENTENCE, end)].rstrip()


@cache
def _english_kept() -> frozenset[str]:
    """The function words, and the pieces that spaCy cuts them into ("wo", "n't")."""
    return FUNCTION_WORDS | {piece.text for word in FUNCTION_WORDS for piece in english_pipeline().tokenizer(word)}


def _mask_english(sentences: Iterable[str]) -> Iterator[list[Token]]:
    pipeline, kept = english_pipeline(), _english_kept()
    unused = [name for name in pipeline.pipe_names if name not in ("tok2vec", "tagger")]
    straightened = (sentence.translate(_STRAIGHT_QUOTES) for sentence in sentences)
    for sentence in pipeline.pipe(straightened, disable=unused, batch_size=64):
        tokens = []
        for word in sentence:
            if word.is_space:
                continue
            shown, span = word.lower_, (word.idx, word.idx + len(word))
            if shown not in kept and _WORDLIKE.search(shown):
                shown = _ENGLISH_CLASSES.get(word.tag_, "‹other›")
            tokens.append((shown, *span))
            # `sentence_spans` waits for a capital, which some writers never give.
            if word.whitespace_ and _FULL_STOP.fullmatch(shown) and ".." not in shown:
                tokens.append(("", *span))
        yield tokens


def _mask_japanese(sentences: Iterable[str]) -> Iterator[list[Token]]:
    tagger = japanese_tagger()
    for sentence in sentences:
        tokens, end = [], 0
        for word in tagger(sentence):
            start = sentence.index(word.surface, end)
            end = start + len(word.surface)
            tokens.append((_show_japanese(word.surface, word.feature_raw.split(","), word.is_unk), start, end))
        yield tokens


def _show_japanese(written: str, feature: list[str], unknown: bool) -> str:
    part, subpart, _, _, _, form, lemma = feature[:7]
    inflects = part in ("動詞", "形容詞")
    grammatical = (
        part in _JAPANESE_CLOSED
        or subpart in _JAPANESE_DEPENDENT
        or (inflects and (subpart == "接尾" or lemma in _JAPANESE_LIGHT))
    )
    if (grammatical and not unknown) or not _WORDLIKE.search(written):
        return written
    # The conjugated form is grammar, and would be a separate word in English.
    return f"‹{part}:{form if inflects else subpart}›"


_MASKS = {"en": _mask_english, "ja": _mask_japanese}
