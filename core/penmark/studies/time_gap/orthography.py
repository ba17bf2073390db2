"""Which spelling a Japanese text is in. The reforms of 1946 changed both the kana and the forms of the kanji."""

import re

# Each has the older spelling, then the newer, of very common words.
_KANA = (
    re.compile("[ゐゑ]|[あかだない]つ[たて]|やうに|さう|[思言云]ふ|いふ"),
    re.compile("[あかだなや]っ[たて]|ように|そう|[思言云]う|いう"),
)
_KANJI = (
    re.compile("[來學國會體對氣實當發經圖聲樣變關處數點戰]"),
    re.compile("[来学国会体対気実当発経図声様変関処数点戦]"),
)


def orthography(text: str) -> str:
    """As Aozora Bunko names them: 新字新仮名, 新字旧仮名, 旧字旧仮名 or 旧字新仮名."""
    kanji, kana = ("旧" if len(old.findall(text)) > len(new.findall(text)) else "新" for old, new in (_KANJI, _KANA))
    return f"{kanji}字{kana}仮名"
