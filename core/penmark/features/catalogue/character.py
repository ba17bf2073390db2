"""Features of letters, digits, spaces and symbols."""

import math
from collections import Counter

from penmark.features.catalogue.excerpt import Excerpt
from penmark.features.catalogue.feature import (
    DOCUMENT_ONLY,
    Family,
    Feature,
    Measure,
    ratio,
    share_of_characters,
    share_of_commonest,
    share_of_sentences,
)

_CLASSES = {
    "alphabets": ("letters", r"\p{L}"),
    "uppercase_letters": ("capitals", r"\p{Lu}"),
    "digits": ("digits", r"\d"),
    "white_spaces": ("white space", r"\s"),
    "tabs": ("tabs", r"\t"),
    "emojis": ("emoji", r"\p{Extended_Pictographic}"),
    "special_characters": ("symbols, or one of # % & * @ _ / \\", r"[\p{S}#%&*@_/\\]"),
}


def _distinct_ngrams(size: int) -> Measure:
    def measure(text: Excerpt) -> float:
        ngrams = text.character_ngrams(size)
        return ratio(len(set(ngrams)), len(ngrams))

    return measure


def _vowels(text: Excerpt) -> float:
    return ratio(sum(map(text.written.lower().count, "aeiou")), sum(map(str.isalpha, text.written)))


def _entropy(text: Excerpt) -> float:
    shares = [count / len(text.written) for count in Counter(text.written).values()]
    return -sum(share * math.log2(share) for share in shares)


FEATURES = [
    *(
        Feature(name, Family.CHARACTER, f"Share of characters that are {kind}", share_of_characters(pattern))
        for name, (kind, pattern) in _CLASSES.items()
    ),
    *(
        Feature(
            f"character_{size}grams",
            Family.CHARACTER,
            f"Distinct runs of {size} characters over all such runs",
            _distinct_ngrams(size),
        )
        for size in (3, 4, 5)
    ),
    Feature(
        "most_frequent_character_ngrams",
        Family.CHARACTER,
        "Share of the runs of 3 characters taken by the ten commonest",
        lambda text: share_of_commonest(Counter(text.character_ngrams(3)), 10),
        DOCUMENT_ONLY,
    ),
    Feature("character_frequencies", Family.CHARACTER, "Entropy of the characters' frequencies, in bits", _entropy),
    Feature("check_available_vowel", Family.CHARACTER, "Share of letters that are a, e, i, o or u", _vowels),
    Feature(
        "first_word_uppercase",
        Family.CHARACTER,
        "Share of sentences whose first word is all in capitals",
        share_of_sentences(lambda sentence: bool(sentence.words) and sentence.words[0].isupper()),
    ),
]
