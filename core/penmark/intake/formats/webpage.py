"""HTML: a page's prose, without what the site puts around it."""

import re
from collections.abc import Mapping

from penmark.intake.document import Document
from penmark.intake.formats import aozora, gutenberg
from penmark.intake.formats.claims import claims
from penmark.intake.formats.html_text import html_pieces, names
from penmark.intake.formats.mail.body import marked_by_client
from penmark.intake.formats.source import Source, parsing
from penmark.intake.omissions import whole

_AROUND = "site navigation"
_TAGS = {"nav": _AROUND, "button": _AROUND, "aside": "sidebar", "footer": "running footer"}
_NAMES = {
    **dict.fromkeys(("navigation", "navbar", "nav", "breadcrumb", "breadcrumbs", "cookie-banner"), _AROUND),
    **dict.fromkeys(("footer", "site-footer", "contentinfo"), "running footer"),
    **dict.fromkeys(("banner", "site-header"), "running header"),
    **dict.fromkeys(("sidebar", "complementary"), "sidebar"),
    **dict.fromkeys(("comments", "comment-list", "comments-area"), "readers' comments"),
    **dict.fromkeys(("doc-noteref", "doc-footnote", "doc-endnotes", "footnotes"), "footnote"),
    **dict.fromkeys(("pagenum", "pageno"), "page number"),
}
_IS_AOZORA = re.compile(r"""class=["']main_text["']""")


def read_html(source: Source) -> list[Document]:
    is_aozora = _IS_AOZORA.search(source.text) and ("青空文庫" in source.text or "底本" in source.text)
    with parsing("HTML"):
        pieces, meta = html_pieces(source.text, aozora.marked_in_xhtml if is_aozora else _around_the_prose)
    if is_aozora:
        return [aozora.from_xhtml(source, pieces, meta)]
    if gutenberg.START.search(whole(pieces)):
        return [gutenberg.from_pieces(source, pieces)]
    stamp = meta.get("article:published_time") or meta.get("date") or meta.get("dc.date")
    return [source.document(pieces, **claims(meta.get("author") or meta.get("dc.creator"), stamp))]


def _around_the_prose(tag: str, attributes: Mapping[str, str], around: list[str]) -> str:
    if tag in ("html", "body", "main"):
        return ""
    if tag == "header" and "article" not in around and "main" not in around:
        return "running header"
    named = (_NAMES[name] for name in names(attributes) if name in _NAMES)
    return _TAGS.get(tag) or next(named, "") or marked_by_client(attributes)
