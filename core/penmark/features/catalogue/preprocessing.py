"""The paper's cleaning: addresses and version strings go, and contractions are counted and then spelt out."""

import regex

_ADDRESS = r"\b(?:https?://|ftp://|www\.)\S*[^\s.,;:!?)\]\"'”’]"
# Two numbers alone are a decimal, unless a "v" leads them.
_VERSION = r"\b(?:(?:OS ?X|macOS|iOS) )?(?:v\d++(?:\.\d++)++|(?<!\d\.)\d++(?:\.\d++){2,}+)\b"
_TECHNICAL = regex.compile(rf" ?(?:{_ADDRESS}|{_VERSION})", regex.IGNORECASE)

_WHOLE = {
    "can't": "can not",
    "won't": "will not",
    "shan't": "shall not",
    "ain't": "is not",
    "let's": "let us",
    "y'all": "you all",
}
_ENDINGS = {"n't": "not", "'re": "are", "'ve": "have", "'ll": "will", "'m": "am", "'d": "would", "'s": "is"}
# After any other word, 's is more often a possessive.
_BEFORE_IS = "it|he|she|that|there|here|what|who|where|when|why|how"
_CONTRACTION = regex.compile(
    rf"\b(?:{'|'.join(_WHOLE)})\b|(?<=[a-z])(?:n't|'(?:re|ve|ll|m|d))\b|(?<=\b(?:{_BEFORE_IS}))'s\b", regex.IGNORECASE
)


def remove_technical(text: str) -> str:
    return _TECHNICAL.sub("", text)


def expand_contractions(text: str) -> tuple[str, int]:
    """The text with its contractions spelt out, and how many there were."""
    text = text.replace("’", "'")
    return _CONTRACTION.subn(_spelt_out, text) if "'" in text else (text, 0)


def _spelt_out(match: "regex.Match[str]") -> str:
    found = match[0].casefold()
    return match[0][0] + _WHOLE[found][1:] if found in _WHOLE else f" {_ENDINGS[found]}"
