"""Evidence as HTML. Every user's string passes through `escape`, so it stays text."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import count, groupby, pairwise

import numpy as np

from penmark.language.spans import Example, Passage, Span
from penmark.plots.style import AGAINST, FOR, writer_colour

# A sentence below this share of the strong ones' weight is left plain.
_FAINTEST = 0.2


class Markup(str):
    """HTML of our own making, which is not escaped again."""


def element(tag: str, content: object, css_class: str = "") -> Markup:
    inner = content if isinstance(content, Markup) else escape(str(content))
    return Markup(f'<{tag} class="{css_class}">{inner}</{tag}>')


def joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    lines = [joined(element("th", title) for title in header)]
    lines += [joined(element("td", cell) for cell in row) for row in rows]
    return element("div", element("table", joined(element("tr", line) for line in lines), "pm-table"), "pm-scroll")


def in_context(examples: Sequence[Example]) -> Markup:
    return joined(
        Markup(
            f"<div>…{escape(one.before)}<mark>{escape(one.match.replace(chr(10), '¶'))}</mark>{escape(one.after)}… "
            f"{element('span', one.source, 'pm-small')}</div>"
        )
        for one in examples
    )


def colour_key(for_what: str, against_what: str) -> Markup:
    return Markup(
        f'<span class="pm-key" style="background:{FOR}55">{escape(for_what)}</span> '
        f'<span class="pm-key pm-against" style="background:{AGAINST}55">{escape(against_what)}</span> '
        '<span class="pm-key pm-left-out">shared wording, left out</span>'
    )


def highlighted(text: str, passages: Sequence[Passage], left_out: Sequence[Span] = ()) -> Markup:
    """The passages, shaded by their weights. Those against are underlined too, for readers without colour."""
    strong = float(np.quantile([abs(passage.weight) for passage in passages], 0.9)) or 1.0
    struck = np.zeros(len(text), bool)
    for start, end in left_out:
        struck[start:end] = True
    parts = []
    for passage in passages:
        strength = min(abs(passage.weight) / strong, 1)
        colour, side = (FOR, "pm-for") if passage.weight > 0 else (AGAINST, "pm-against")
        shade = f'class="{side}" style="background:{colour}{int(100 * strength):02x}"' if strength >= _FAINTEST else ""
        edges = passage.start + 1 + np.flatnonzero(np.diff(struck[passage.start : passage.end]))
        for start, end in pairwise([passage.start, *edges, passage.end]):
            look = 'class="pm-left-out"' if struck[start] else f'{shade} title="{passage.weight:+.4f}"'
            shown = escape(text[start:end]).replace("\n", '<span class="pm-break"></span>')
            parts.append(f"<span {look}>{shown}</span>")
    return element("div", Markup("".join(parts)), "pm-text")


def by_writer(segments: Sequence[str], writers: Sequence[int], first: int, inline: bool) -> Markup:
    """Numbered segments, from number `first`, in a labelled block for each run by one writer."""
    blocks = []
    for writer, run in groupby(zip(count(first), segments, writers), key=lambda entry: entry[2]):
        gap = " " if inline else '<span class="pm-break"></span>'
        body = gap.join(f'<sup class="pm-small">{number}</sup> {escape(text.strip())}' for number, text, _ in run)
        colour = writer_colour(writer)
        look = f"border-left:5px solid {colour};background:{colour}26"
        blocks.append(f'<div class="pm-stretch" style="{look}"><b>Writer {writer}</b><br>{body}</div>')
    return element("div", Markup("".join(blocks)), "pm-text")
