def detect_language(text: str) -> str:
    return "ja" if any("\u3040" <= c <= "\u30ff" for c in text[:500]) else "en"
