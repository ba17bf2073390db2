"""Evidence as HTML. Every user's string passes through `escape`, so it stays text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import count, groupby, pairwise

import numpy as np

from penmark.language.spans import Example, Passage, Span
from penmark.plots.glossary import USE_OF_A_TERM, meaning
from penmark.plots.style import AGAINST, FOR, Hand

# A sentence below this share of the strong ones' weight is left plain.
_FAINTEST = 0.2
# What is left of a word that a stretch of context begins or ends in.
_CUT_AT_START, _CUT_AT_END = re.compile(r"^[!-~]* (?=.{20})"), re.compile(r"(?<=.{20}) [!-~]*$")


class Markup(str):
    """HTML of our own making, which is not escaped again."""


def element(tag: str, content: object, css_class: str = "") -> Markup:
    inner = content if isinstance(content, Markup) else escape(str(content))
    return Markup(f'<{tag} class="{css_class}">{inner}</{tag}>')


def joined(parts: Iterable[Markup]) -> Markup:
    return Markup("".join(parts))


def explained(text: str) -> Markup:
    """The text, with each of the glossary's terms explained when the pointer rests on it."""
    marked = USE_OF_A_TERM.sub(
        lambda use: f'<abbr title="{escape(meaning(use[1]))}">{use[0]}</abbr>', escape(text, False)
    )
    return Markup(marked)


def author_mark(author: str, colours: Mapping[str, str]) -> Markup:
    """The name, after a dot of its colour if it has one."""
    dot = f'<span class="pm-dot" style="background:{colours[author]}"></span>' if author in colours else ""
    return Markup(dot + escape(author))


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> Markup:
    lines = [joined(element("th", explained(title)) for title in header)]
    lines += [joined(element("td", cell) for cell in row) for row in rows]
    return element("div", element("table", joined(element("tr", line) for line in lines), "pm-table"), "pm-scroll")


def in_context(examples: Sequence[Example]) -> Markup:
    lines = []
    for one in examples:
        before, after = _CUT_AT_START.sub("", one.before), _CUT_AT_END.sub("", one.after)
        match, source = escape(one.match.replace("\n", "¶")), element("span", one.source, "pm-small")
        lines.append(Markup(f"<div>…{escape(before)}<mark>{match}</mark>{escape(after)}… {source}</div>"))
    return joined(lines) or element("span", "–", "pm-small")


def colour_key(for_what: str, against_what: str, any_left_out: bool) -> Markup:
    return Markup(
        f'<span class="pm-key" style="background:{FOR}55">{escape(for_what)}</span> '
        f'<span class="pm-key pm-against" style="background:{AGAINST}55">{escape(against_what)}</span> '
        + '<span class="pm-key pm-left-out">shared wording, left out</span> ' * any_left_out
        + element("span", "More colour, more weight.", "pm-small")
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
        shade = f'class="{side}" style="background:{colour}{int(85 * strength):02x}"' if strength >= _FAINTEST else ""
        edges = passage.start + 1 + np.flatnonzero(np.diff(struck[passage.start : passage.end]))
        for start, end in pairwise([passage.start, *edges, passage.end]):
            look = 'class="pm-left-out"' if struck[start] else f'{shade} title="{passage.weight:+.4f}"'
            shown = escape(text[start:end]).replace("\n", '<span class="pm-break"></span>')
            parts.append(f"<span {look}>{shown}</span>")
    return element("div", Markup("".join(parts)), "pm-text")


def by_writer(segments: Sequence[str], hands: Sequence[Hand], first: int, inline: bool) -> Markup:
    """Numbered segments, from number `first`, in a labelled block for each run by one writer.

    The middle of a long run is folded away, which brings the changes into view.
    """
    blocks = []
    gap, unit, edge = (" ", "sentences", 3) if inline else ('<span class="pm-break"></span>', "paragraphs", 1)
    for hand, run in groupby(zip(count(first), segments, hands), key=lambda entry: entry[2]):
        lines = [f'<sup class="pm-small">{number}</sup> {escape(text.strip())}' for number, text, _ in run]
        body = gap.join(lines)
        if len(lines) > 2 * edge + 1 and len(lines) < len(segments):
            start, middle, end = map(gap.join, (lines[:edge], lines[edge:-edge], lines[-edge:]))
            body = f"{start}<details><summary>{len(lines) - 2 * edge} more {unit}</summary>{middle}</details>{end}"
        look = f"border-left:5px solid {hand.colour};background:{hand.colour}22"
        blocks.append(f'<div class="pm-stretch" style="{look}"><b>{escape(hand.label)}</b><br>{body}</div>')
    return element("div", Markup("".join(blocks)), "pm-text")
