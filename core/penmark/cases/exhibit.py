"""One document of a case: as it was read, and as the analyst has left it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple, Self

from penmark.intake import Document, tidy
from penmark.language.detect import UNDETERMINED, detect_language

ROLES = KNOWN, QUESTIONED, REFERENCE, UNUSED = "known", "questioned", "reference", "unused"
# A document's language is judged in up to this many parts, of at least this many characters.
_MOST_PARTS, _SHORTEST_PART = 6, 300


class Cut(NamedTuple):
    """A passage that is left out. Its offsets count in `Exhibit.whole`, which no edit changes."""

    start: int
    end: int
    reason: str


@dataclass(frozen=True)
class Exhibit:
    """`document` is what analyses get. `file` is the log entry of its file. `edited_cuts` replace the reader's."""

    number: int
    file: int
    as_read: Document
    document: Document
    role: str
    words: int
    languages: Sequence[str]
    edited_cuts: tuple[Cut, ...] | None = None

    @property
    def title(self) -> str:
        return f"{self.number}. {self.document.id}"

    @property
    def whole(self) -> str:
        """The text with everything that was left out put back."""
        text, passages = self.as_read.text, self.as_read.left_out
        edges = pairwise([0, *(passage.at for passage in passages), len(text)])
        inserts = [*(passage.text for passage in passages), ""]
        return "".join(text[start:end] + insert for (start, end), insert in zip(edges, inserts, strict=True))

    @property
    def cuts(self) -> tuple[Cut, ...]:
        return tuple(self._readers_cuts()) if self.edited_cuts is None else self.edited_cuts

    @property
    def claims(self) -> dict[str, str]:
        """What the file's metadata says, where the document has no such label yet."""
        document = self.document
        said = {"author": document.claimed_author, "date": document.claimed_date}
        return {name: claim for name, claim in said.items() if claim and not getattr(document, name)}

    def labelled(self, role: str | None = None, **labels: str | None) -> Self:
        return replace(self, role=role or self.role, document=replace(self.document, **labels))  # type: ignore[arg-type]

    def find(self, wording: str) -> list[tuple[int, int]]:
        """Where the wording stands, however it is spaced, and is not yet left out."""
        found = re.finditer(r"\s+".join(map(re.escape, wording.split())), self.whole)
        cuts = self.cuts
        return [
            match.span()
            for match in found
            if not any(cut.start <= match.start() and match.end() <= cut.end for cut in cuts)
        ]

    def recut(self, spans: Sequence[Sequence[int]], reason: str | None) -> Self:
        """With these spans left out for `reason`, or restored if there is none."""
        cuts = list(self.cuts)
        for start, end in spans:
            around = ((cut._replace(end=min(cut.end, start)), cut._replace(start=max(cut.start, end))) for cut in cuts)
            cuts = [part for parts in around for part in parts if part.start < part.end]
            cuts += [Cut(start, end, reason)] if reason else []
        cuts.sort()
        if cuts == list(self._readers_cuts()):
            document = replace(self.document, text=self.as_read.text, left_out=self.as_read.left_out)
        else:
            # A cut that held a paragraph's end must not run two paragraphs together.
            kept = (part if not why else "\n" * ("\n" in part) for part, why in passages(self.whole, cuts))
            document = replace(self.document, text=tidy("".join(kept), join_lines=False), left_out=())
        ((words, languages),) = measure([document])
        return replace(self, document=document, words=words, languages=languages, edited_cuts=tuple(cuts))

    def _readers_cuts(self) -> Iterator[Cut]:
        shift = 0
        for passage in self.as_read.left_out:
            yield Cut(passage.at + shift, passage.at + shift + len(passage.text), passage.reason)
            shift += len(passage.text)


def passages(whole: str, cuts: Sequence[Cut]) -> Iterator[tuple[str, str | None]]:
    """The whole text in order, each passage with the reason for which it is left out, or None."""
    done = 0
    for start, end, reason in cuts:
        yield whole[done:start], None
        yield whole[start:end], reason
        done = end
    yield whole[done:], None


def measure(documents: Sequence[Document]) -> list[tuple[int, list[str]]]:
    """Each document's count of words, and the languages that its parts are in."""
    from penmark.language.tokens import tokenize

    counts = tokenize([document.text for document in documents]).word_counts
    return [(int(count), _languages(document.text)) for document, count in zip(documents, counts, strict=True)]


def _languages(text: str) -> list[str]:
    parts = min(max(len(text) // _SHORTEST_PART, 1), _MOST_PARTS)
    edges = pairwise(len(text) * part // parts for part in range(parts + 1))
    return sorted({detect_language(text[start:end]) for start, end in edges} - {UNDETERMINED})
