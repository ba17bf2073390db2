"""Bytes to text."""

from penmark.errors import PenmarkError


def decode_text(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=max(len(data), 1), prefer_superset=True)
    if found["encoding"] is None:
        kind = found["mime_type"] or "unknown kind"
        what = "a picture" if kind.startswith("image/") else "binary data"
        raise PenmarkError(f"{what}, not text ({kind})")
    return data.decode(found["encoding"], errors="replace").removeprefix("\ufeff")
