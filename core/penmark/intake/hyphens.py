"""Whether a hyphen at a line's end is the writer's (well-known) or the typesetter's (respon-sibility)."""

import re
from collections.abc import Container
from functools import cache
from itertools import pairwise, takewhile

# Stands after such a hyphen until it is settled. Tidying removes this noncharacter from its input.
LINE_END_HYPHEN = "\uffff"

_WORD = re.compile(r"[^\W\d_]+(?:[-‐]\uffff?[^\W\d_]+)*")
_HYPHEN = re.compile("[-‐]")
_LONGEST_WORD = 40
# Characters: hyphenated typesetting cuts a word every few lines.
_ENOUGH_TO_TELL = 1_000
_AFTER_SUSPENDED_HYPHEN = frozenset({"and", "or", "nor", "und", "oder"})


def resolve_hyphens(paragraphs: list[str]) -> list[str]:
    """Keep or drop each marked hyphen, by the writer's spelling elsewhere and then by a word list."""
    text = "\n".join(paragraphs)
    if LINE_END_HYPHEN not in text:
        return paragraphs
    own = _own_spellings(text)
    pieces = text.split(LINE_END_HYPHEN)
    splits = [(_last_word(pieces[i]), _first_word(pieces[i + 1])) for i in range(len(pieces) - 1)]
    hyphenates: bool | None = any(_is_cut_word(head.lower(), tail, own) for head, tail in splits)
    if not hyphenates and len(text) < _ENOUGH_TO_TELL:
        hyphenates = None
    for i, (head, tail) in enumerate(splits):
        if _is_typesetters(head, tail, own, hyphenates):
            pieces[i] = pieces[i][:-1]
        elif tail in _AFTER_SUSPENDED_HYPHEN and pieces[i + 1].startswith(f"{tail} "):
            pieces[i] += " "
    return "".join(pieces).split("\n")


@cache
def _english() -> Container[str]:
    from spellchecker import SpellChecker

    return frozenset(SpellChecker(language="en").word_frequency.keys())


def _own_spellings(text: str) -> set[str]:
    """The words, and hyphenated pairs of words, that the text holds unbroken."""
    spellings: set[str] = set()
    for word in set(_WORD.findall(text.lower())):
        if LINE_END_HYPHEN not in word:
            parts = _HYPHEN.split(word)
            spellings.update(parts, map("-".join, pairwise(parts)))
    return spellings


def _first_word(text: str) -> str:
    return "".join(takewhile(str.isalpha, text[:_LONGEST_WORD]))


def _last_word(text_with_hyphen: str) -> str:
    return _first_word(text_with_hyphen[-2:-_LONGEST_WORD:-1])[::-1]


def _is_cut_word(head: str, tail: str, own: set[str]) -> bool:
    """Two halves that make a word and could not be a compound."""
    english = _english()
    is_word = head + tail in own or head + tail in english
    return is_word and len(head) > 2 and not all(half in own or half in english for half in (head, tail))


def _is_typesetters(head: str, tail: str, own: set[str], hyphenates: bool | None) -> bool:
    """`hyphenates` says whether the text cuts words elsewhere; None if it is too short to tell."""
    if tail[:1].isupper() and not (head + tail).isupper():
        return False
    head, tail = head.lower(), tail.lower()
    if f"{head}-{tail}" in own:
        return False
    if head + tail in own:
        return True
    english = _english()
    if head + tail in english:
        # "co-operate" and "to-day" are marks of style: trust them unless the text hyphenates elsewhere.
        return len(head) > 3 if hyphenates is None else hyphenates
    known_halves = sum(half in own or half in english for half in (head, tail))
    return known_halves < (2 if hyphenates else 1)
