"""HTML to passages, for web pages and e-mail alike."""

import re
from collections.abc import Callable, Mapping

from penmark.errors import PenmarkError
from penmark.intake.joining import UNSPACED
from penmark.intake.limits import check_length
from penmark.intake.omissions import Cut, Piece

# Gives the reason to cut an element, from its tag, its attributes and the tags open around it; "" keeps it.
Rule = Callable[[str, Mapping[str, str], list[str]], str]

_NO_TEXT = frozenset({"title", "script", "style", "template", "svg", "xml", "rp", "select", "noscript", "iframe"})
_PARAGRAPHS = frozenset({"p", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "pre", "hr", "ul", "ol", "table"})
_LINES = frozenset(
    {"div", "li", "td", "th", "tr", "dt", "dd", "caption", "figure", "figcaption", "address", "center"}
    | {"section", "article", "main", "nav", "aside", "header", "footer", "form", "summary", "details"}
)
_CUT = {"rt": "ruby", "del": "deleted tracked text"}
_RUBY_PARTS = ("rb", "rp", "rt")
_HIDDEN = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_KEEPS_LINES = re.compile(r"white-space\s*:\s*pre", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n\f]+")
_UNSPACED_WRAP = re.compile(rf"(?<={UNSPACED.pattern})\r?\n[ \t]*(?={UNSPACED.pattern})")
_DEEPEST = 2_000


def html_pieces(markup: str, rule: Rule) -> tuple[list[Piece], dict[str, str]]:
    """The passages, and the contents of the named meta tags."""
    from lxml import etree

    walker = _Walker(rule)
    parser = etree.HTMLParser(target=walker, encoding="utf-8", huge_tree=True)
    # The parser drops what follows a closing tag, where mail servers append their notices.
    markup = re.sub(r"(?i)</(?:body|html)\s*>|\0", "", markup)
    etree.fromstring(f"{markup}<br>".encode("utf-8", "replace"), parser)
    return walker.pieces, walker.meta


def names(attributes: Mapping[str, str]) -> list[str]:
    """An element's classes, id and role."""
    return " ".join(attributes.get(key, "") for key in ("class", "id", "role")).lower().split()


class _Walker:
    def __init__(self, rule: Rule) -> None:
        self.pieces: list[Piece] = []
        self.meta: dict[str, str] = {}
        self._rule = rule
        self._tags: list[str] = []
        # For each open element: why it is cut (None if it is no text at all), whether it keeps lines, its breaks.
        self._states: list[tuple[str | None, bool, int]] = [("", False, 0)]
        self._breaks = 2
        self._length = 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if len(self._tags) > _DEEPEST:
            raise PenmarkError(f"tags are nested over the limit of {_DEEPEST:,} deep")
        # HTML lets the parts of a ruby go unclosed, and the parser then nests them.
        if tag in _RUBY_PARTS and self._tags[-1:] and self._tags[-1] in _RUBY_PARTS:
            self._states[-1] = self._states[-2]
            self._tags[-1] = ""
        reason, keeps_lines, _ = self._states[-1]
        style = attributes.get("style", "")
        # Outlook makes a paragraph of every line.
        breaks = 1 if tag in _LINES or "Mso" in attributes.get("class", "") else 2
        breaks *= tag in _LINES or tag in _PARAGRAPHS
        self._break(breaks)
        if tag in _NO_TEXT:
            reason = None
        elif reason == "":
            hidden = "hidden" in attributes or _HIDDEN.search(style)
            reason = _CUT.get(tag) or ("hidden text" if hidden else self._rule(tag, attributes, self._tags))
        self._tags.append(tag)
        self._states.append((reason, keeps_lines or tag == "pre" or bool(_KEEPS_LINES.search(style)), breaks))
        if tag == "br":
            self._add("\n")
        elif tag == "meta":
            self.meta[(attributes.get("name") or attributes.get("property", "")).lower()] = attributes.get(
                "content", ""
            )
        elif tag == "img" and attributes.get("class") == "gaiji":
            # Aozora Bunko draws rare characters as pictures, and describes them as its text files do.
            self._add(f"※［＃{attributes.get('alt', '')[2:-1]}］")
        elif tag == "img" and "emoji" in attributes.get("class", "") + " ".join(attributes):
            self._add(attributes.get("alt", ""))

    def end(self, tag: str) -> None:
        if self._tags:
            breaks = self._states[-1][2]
            self._break(min(breaks, 1))
            self._tags.pop()
            self._states.pop()
            self._break(breaks)

    def data(self, text: str) -> None:
        if not self._states[-1][1]:
            text = _SPACE.sub(" ", text if text.isascii() else _UNSPACED_WRAP.sub("", text))
            text = text.lstrip(" ") if self._breaks else text
        self._add(text)

    def close(self) -> None:
        pass

    def _break(self, count: int) -> None:
        if count > self._breaks:
            self._add("\n" * (count - self._breaks))

    def _add(self, text: str) -> None:
        reason = self._states[-1][0]
        if text and reason is not None:
            self._length += len(text)
            check_length(self._length)
            self.pieces.append(Cut(text, reason) if reason else text)
            words = text.rstrip("\n")
            self._breaks = len(text) - len(words) + (0 if words else self._breaks)
