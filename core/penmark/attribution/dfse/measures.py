"""The named stylistic features of the paper's section 3.1. All are rates, so length does not count."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, product

import numpy as np

from penmark.attribution.known import MAX_PIECES
from penmark.features.catalogue import TextSet
from penmark.features.catalogue.excerpt import Excerpt, Token

_UNTAGGED = {
    "comma_count": "commas",
    "period_count": "full stops",
    "double_quote_count": "quotation marks",
    "punctuation_count": "punctuation of any kind",
    "hapax_legomena": "words used once",
    "dis_legomena": "words used twice",
    "mean_sentence_length": "sentence length",
    "uppercase_letters": "capital letters",
    "word_len_two_and_three": "short words",
    "digits": "digits",
}
_ENGLISH = {
    "type_token_ratio": "type-token ratio",
    "duplicate_words": "repeated words",
    "mean_syllables": "syllables a word",
}
_PRONOUNS = {
    "first person singular": "i me my mine myself",
    "second person": "you your yours yourself",
    "third person singular": "he him his himself she her hers herself it its itself",
    "third person plural": "they them their theirs themselves",
}
_TAGS = {
    "NOUN": "noun",
    "PROPN": "name",
    "VERB": "verb",
    "AUX": "auxiliary",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PRON": "pronoun",
    "DET": "determiner",
    "ADP": "preposition",
    "CCONJ": "conjunction",
}
_PAIRS = list(product(_TAGS, _TAGS))
# Texts in another language have the first few only.
NAMES = (
    *_UNTAGGED.values(),
    *_ENGLISH.values(),
    "passive voice",
    "active voice",
    "possessives",
    *(f"{person} pronouns" for person in _PRONOUNS),
    *(f"{name}s".replace("ys", "ies") for name in _TAGS.values()),
    *(f"{_TAGS[first]} then {_TAGS[second]}" for first, second in _PAIRS),
)


def measure_set(texts: TextSet) -> np.ndarray:
    """Shape (texts, `NAMES`), for English."""
    from_catalogue = texts.by_document([*_UNTAGGED, *_ENGLISH])
    return np.hstack([from_catalogue, [_grammar(document) for document in texts.documents]])


def measure(texts: Sequence[str], english: bool) -> np.ndarray:
    return np.array([_measure_once(text, english) for text in texts])


@lru_cache(maxsize=MAX_PIECES)
def _measure_once(text: str, english: bool) -> np.ndarray:
    """Tagging is slow, and a text is read again to explain or validate an answer."""
    one = TextSet([text])
    return (measure_set(one) if english else one.by_document(list(_UNTAGGED)))[0]


def _grammar(text: Excerpt) -> np.ndarray:
    tags = [token.pos for token in text.tokens]
    singles, pairs, passives = Counter(tags), Counter(pairwise(tags)), _passives(text.tokens)
    counts = [
        passives,
        max(singles["VERB"] - passives, 0),
        sum(text.tag_counts[tag] for tag in ("POS", "PRP$", "WP$")),
        *(sum(text.word_counts[word] for word in words.split()) for words in _PRONOUNS.values()),
        *(singles[tag] for tag in _TAGS),
        *(pairs[pair] for pair in _PAIRS),
    ]
    return np.array(counts) / max(len(text.words), 1)


def _passives(tokens: Sequence[Token]) -> int:
    """Past participles after a form of "be" or "get", with adverbs allowed between."""
    bare = [token for token in tokens if not token.tag.startswith("RB")]
    return sum(first.lemma in ("be", "get") and second.tag == "VBN" for first, second in pairwise(bare))
