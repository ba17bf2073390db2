"""The report as one HTML file that loads nothing and runs nothing."""

import base64
from html import escape
from pathlib import Path

from penmark.plots.markup import Markup, element, joined
from penmark.report.blocks import Block, Report

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def to_html(report: Report) -> bytes:
    style = Path(__file__).with_name("report.css").read_text(encoding="utf-8")
    lines = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"<title>{escape(report.title)}</title><style>{style}</style>",
        element("h1", report.title),
        *map(_markup, report.blocks),
        element("footer", report.footer),
    ]
    return "\n".join([*lines, "</html>"]).encode()


def _markup(block: Block) -> Markup:
    match block["kind"]:
        case "heading":
            return element(f"h{int(block['level']) + 1}", block["text"])
        case "text":
            return element("p", block["text"], escape(block["look"]))
        case "figure":
            source = base64.b64encode(block["svg"].encode()).decode()
            image = Markup(f'<img src="data:image/svg+xml;base64,{source}" alt="{escape(block["text"])}">')
            return element("figure", joined([image, element("figcaption", block["text"])]))
    columns = (Markup(f'<col style="width:{width / sum(block["widths"]):.1%}">') for width in block["widths"])
    rows = [joined(element("th", title) for title in block["header"])]
    rows += [
        joined(element("td", cell, "hash" * (at == block["hashes"])) for at, cell in enumerate(row))
        for row in block["rows"]
    ]
    return element("table", joined([*columns, *(element("tr", row) for row in rows)]))
