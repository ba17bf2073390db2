"""Signs that a text is e-mail, chat or present-day Japanese, which nothing shipped has seen."""

import regex

_MAIL = regex.compile(
    r"""\A(?:Hi|Hello|Hey|Dear|Good\ (?:morning|afternoon|evening))\b[^\n]{0,40}\n
      | \n(?:(?:Kind|Best|Warm)\ (?:regards|wishes)|Regards|Best|Cheers|(?:Many\ )?thanks|(?:Yours\ )?sincerely
             |Yours\ (?:faithfully|truly))[,.!]?(?:\n[^\n]{0,60}){0,4}\Z
      | ^(?:Subject|From|To|件名):\ | お世話になっ?て|お疲れ様です|よろしくお願い(?:いた|致)?します""",
    regex.VERBOSE | regex.IGNORECASE | regex.MULTILINE,
)
_EMOJI = regex.compile(r"[\U0001F300-\U0001FAFF]")
# Aozora writes numbers in kanji, and has none of these words.
_MODERN_JAPANESE = regex.compile(
    r"""[0-9]+[年月日時分円人回個歳%％]|https?:|[（(]笑[)）]|[ぁ-ん]w{2,}|[♪☆★]|令和|平成
      |メール|ネット|スマホ|パソコン|アプリ|サイト|ブログ|コンビニ|オンライン|データ|システム|サービス|プロジェクト
      |スタッフ|メンバー|イベント|チェック|スケジュール|コミュニケーション|ストレス|テレビ|ゲーム|携帯電話|ユーザー
      |めっちゃ|ヤバ|やば[いく]|マジ[でか]|って感じ|みたいな感じ|させていただ|とても[^。]{0,12}でした|取り組[みむん]""",
    regex.VERBOSE,
)


def unseen_kind(text: str, language: str) -> str | None:
    """A key of `UNSEEN_KINDS`, if the text shows signs of being one."""
    if _MAIL.search(text):
        return "email"
    if _EMOJI.search(text) or _is_in_messages(text, language):
        return "chat"
    # One such word in a long work may be chance.
    if language == "ja" and len(_MODERN_JAPANESE.findall(text)) > len(text) // 1500:
        return "modern-japanese"
    return None


def _is_in_messages(text: str, language: str) -> bool:
    """Most lines are short and end with no stop, and not because the next word had no room."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if len(lines) < 5:
        return False
    short, width = (55 if language == "en" else 20), max(map(len, lines))
    following = (len(line.split()[0]) + 1 if language == "en" else 1 for line in lines[1:])
    unfinished = sum(
        line[-1].isalnum() and len(line) < short and len(line) + word <= width
        for line, word in zip(lines, following, strict=False)
    )
    return unfinished >= len(lines) / 2
