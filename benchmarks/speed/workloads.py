"""Input files of any size, cut from the corpora. No two workloads begin at the same text, so no cache answers."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count, cycle, islice
from pathlib import Path
from tempfile import mkdtemp

from penmark.intake.corpus import group_by, read_corpus

LANGUAGES = {"en": "English", "ja": "Japanese"}
USUAL_SIZES = {
    "reading": "an mbox of 200 messages",
    "attribution": "100 known texts of 250 words, by 10 authors",
    "verification": "500 words a side",
    "style-change": "2,000 words",
    "case": "an mbox of 200 messages, added and reported",
}
_CORPORA = {"en": "blogs-dev", "ja": "aozora-train"}
# A Japanese text "of so many words" has about as many as Penmark counts in this many characters each.
_CHARACTERS_PER_WORD = {"en": 5.4, "ja": 2}
_WORDS_EACH = 5000
_turn = count()


@dataclass(frozen=True)
class Workloads:
    corpora: Path
    folder: Path
    language: str

    def files(self, feature: str, times: int) -> list[Path]:
        """The feature's input at `times` its usual size."""
        match feature:
            case "reading" | "case":
                return [self.mbox(200 * times)]
            case "attribution":
                authors = self._authors(10 if times == 1 else 5 * times)
                each = 100 * times // len(authors)
                known = [
                    {"author": name, "text": text}
                    for name, own in authors
                    for text in islice(self._cut(own, 250), each)
                ]
                *_, questioned = self._cut(authors[0][1], 250)
                return [self._table("known.jsonl", known), self._write("questioned.txt", questioned)]
            case "verification":
                return [self._write(f"{name}.txt", next(self._cut(own, 500 * times))) for name, own in self._authors(2)]
        paragraphs = (text for _, own in self._authors(4 * times) for text in islice(self._cut(own, 125), 4))
        # A table's text is taken as given. In a text file, lines of one length would be joined as wrapped.
        return [self._table("mixed.jsonl", [{"text": "\n".join(paragraphs)}])]

    def mbox(self, messages: int) -> Path:
        """Messages of 100 words, each above a quoted line."""
        letters = [(name, text) for name, own in self._authors(max(messages // 50, 5)) for text in self._cut(own, 100)]
        return self._write(
            "inbox.mbox",
            "".join(
                f"From x@example.org Tue Mar  5 10:00:00 2024\nFrom: {name} <{name}@example.org>\n"
                f"Date: Tue, 5 Mar 2024 10:00:00 +0000\nSubject: Note {number}\n"
                "Content-Type: text/plain; charset=utf-8\n\n"
                + textwrap.fill(text, 72).replace("From ", "from ")
                + "\n\nOn Mon, 4 Mar 2024 at 09:00, Bo <bo@example.org> wrote:\n> What do you make of it?\n\n"
                for number, (name, text) in enumerate(islice(cycle(letters), messages))
            ),
        )

    def pairs(self, number: int) -> Path:
        """Pairs of 250 words a side, no two alike."""
        texts = [text for _, own in self._authors(250) for text in self._cut(own, 250)]
        size = len(texts)
        rows = [{"id": at, "a": texts[at % size], "b": texts[(at + 1 + at // size) % size]} for at in range(number)]
        return self._table("pairs.jsonl", rows)

    def _authors(self, number: int) -> list[tuple[str, str]]:
        """Up to so many authors, each with all their text."""
        every = _prolific(self.corpora, self.language)
        first = 7 * next(_turn) % len(every)
        return (every[first:] + every[:first])[:number]

    def _cut(self, text: str, words: int) -> Iterator[str]:
        size = round(words * _CHARACTERS_PER_WORD[self.language])
        return (text[start : start + size] for start in range(0, len(text) - size + 1, size))

    def _table(self, name: str, rows: Sequence[object]) -> Path:
        return self._write(name, "\n".join(map(json.dumps, rows)))

    def _write(self, name: str, text: str) -> Path:
        path = Path(mkdtemp(dir=self.folder), name)
        path.write_text(text, encoding="utf-8")
        return path


@cache
def _prolific(corpora: Path, language: str) -> list[tuple[str, str]]:
    authors = group_by(read_corpus(corpora, _CORPORA[language]), "author").values()
    texts = (" ".join(one["text"] for one in own).replace("\n", "") for own in authors)
    size = round(_WORDS_EACH * _CHARACTERS_PER_WORD[language])
    return [(f"writer{at}", text[: 2 * size]) for at, text in enumerate(texts) if len(text) > 1.1 * size]
