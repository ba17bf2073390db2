"""Bytes in the character set that a message declares, as mail programs mean it."""

import codecs
import re
from contextlib import suppress

from penmark.intake.decoding import decode_text

# Programs name the standard, and send Windows's extension of it.
_SUPERSETS = {"ascii": "cp1252", "iso8859-1": "cp1252", "shift_jis": "cp932", "gb2312": "gb18030", "euc_kr": "cp949"}
_JIS_RUN = re.compile(rb"\x1b(\$[@B]|\([BJI])([^\x1b]*)")
_HIGH_BIT = bytes(byte | 0x80 if byte > 0x20 else byte for byte in range(256))


def decode_declared(data: bytes, charset: str | None) -> str:
    if b"\x1b$" in data:
        return _JIS_RUN.sub(_as_euc, data).decode("euc_jis_2004", "replace")
    names = ["utf-8"]
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset or "utf-8").name
        # Other encodings hardly ever make valid UTF-8, except those that use only 7 bits or zero bytes.
        names.insert(0 if name.startswith(("utf-7", "utf-16", "iso2022")) else 1, _SUPERSETS.get(name, name))
    for name in names:
        with suppress(LookupError, ValueError):
            return data.decode(name).encode("utf-8", "replace").decode()
    return decode_text(data)


def _as_euc(run: re.Match[bytes]) -> bytes:
    """Python's ISO-2022-JP lacks the ① and ㈱ that Outlook sends in it; its EUC has them."""
    if run[1] == b"(I":
        return b"".join(bytes([0x8E, byte | 0x80]) if byte > 0x20 else bytes([byte]) for byte in run[2])
    return run[2].translate(_HIGH_BIT) if run[1].startswith(b"$") else run[2]
