"""Which language a text is in."""

import pycld2
import regex

UNDETERMINED = "und"
_SAMPLE_CHARACTERS = 1200
# CLD2 rejects control characters and noncharacters.
_REJECTED = regex.compile(r"[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]")
_NAMES = {code: name.replace("_", " ").title() for name, code in reversed(pycld2.LANGUAGES)}


def detect_language(text: str, *, guess: bool = False) -> str:
    """An ISO 639 code such as "en" or "ja", or "und" where the text does not show one.

    With `guess`, the likeliest is given even where the text is too short to be sure.
    """
    margin = max(len(text) - _SAMPLE_CHARACTERS, 0) // 2
    sample = text[margin : margin + _SAMPLE_CHARACTERS].replace("\n", " ")
    if not sample.isprintable():
        sample = _REJECTED.sub(" ", sample)
    reliable, _, languages = pycld2.detect(sample, isPlainText=True, bestEffort=guess)
    code = languages[0][1].split("-")[0]
    return code if (reliable or guess) and code not in ("un", "xx") else UNDETERMINED


def language_name(code: str) -> str:
    return _NAMES.get(code, "an undetermined language")
