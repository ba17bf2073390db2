"""From records to the works that can be paired, and which of their authors a split tests."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from penmark.attribution.known import listed
from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.intake.corpus import Record
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.studies.time_gap.orthography import orthography
from penmark.studies.time_gap.paper import ROMANISED
from penmark.verification.dated_pairs import MIN_TOKENS, Work, dated_works, split_authors, trimmed

_HALVES = (1, 0, 1)


@dataclass(frozen=True)
class Library:
    """`left_out` says why some records gave no work. `author_ids` are a research corpus's keys for its authors."""

    works: list[Work]
    language: str
    left_out: list[str]
    author_ids: dict[str, str]

    def find(self, name: str) -> str:
        """The author of this name, in any case and spacing."""
        authors = sorted({work.author for work in self.works})
        for author in [name] if name in authors else authors:
            if _plain(name) in (_plain(author), _plain(ROMANISED.get(author, ""))):
                return author
        raise PenmarkError(f"no dated work is by {name!r}. The authors are {listed(authors, 20)}")

    def split(
        self, singled: Collection[str], taught: Collection[str], seed: int | None
    ) -> tuple[list[Work], list[Work]]:
        """The works to test, and the rest. A trained model has seen the `taught`. A `seed` tests a random half."""
        seen = {author for author, key in self.author_ids.items() if author in taught or key in taught}
        if both := sorted(seen.intersection(singled)):
            raise PenmarkError(f"a model under test was trained on {listed(both)}, so it cannot be tested on them")
        others = [work for work in self.works if work.author not in seen and work.author not in singled]
        if seed is not None and not seen:
            others = split_authors(others, seed, _HALVES).test
        tested = {work.author for work in others}.union(singled)
        if len(tested) < 2:
            raise PenmarkError(
                f"this study needs dated works by two authors or more that no verifier has learned from, and has "
                f"{len(tested)}. {' '.join(self.left_out)}".strip()
            )
        rest = [work for work in self.works if work.author not in tested]
        return [work for work in self.works if work.author in tested], rest


def read_library(records: Sequence[Record]) -> Library:
    readable = [record for record in records if not record.get("unread")]
    dated = [record for record in readable if record["author"] and record["date"]]
    if not dated:
        raise PenmarkError(
            "no document has both an author and a date. Give Aozora files with 初出, a table with author and date "
            "columns, or a folder for each author with files named like '1940 Title.txt'"
        )
    languages = [detect_language(record["text"]) for record in dated]
    language = max(Counter(languages).items(), key=lambda item: (item[0] != UNDETERMINED, item[1], item[0]))[0]
    usable = [record for record, own in zip(dated, languages, strict=True) if own in (language, UNDETERMINED)]
    # Two uploads may hold files of one name.
    documents = [
        Document(f"{one['author']}/{one['date']}/{one['id']}", one["text"], one["author"], one["date"])
        for one in usable
    ]
    labels = {
        document.id: record.get("orthography") or orthography(document.text)
        for document, record in zip(documents, usable, strict=True)
        if language == "ja"
    }
    works = list(map(_cut, dated_works(documents, labels)))
    unread = [record["id"] for record in records if record.get("unread")]
    causes = {
        f"could not be read ({listed(unread, 3)})": len(unread),
        "had no author or no date": len(readable) - len(dated),
        f"were not in {language_name(language)}": len(dated) - len(usable),
        f"had no {MIN_TOKENS} tokens of their own": len(usable) - len(works),
    }
    found = "; ".join(f"{count:,} {cause}" for cause, count in causes.items() if count)
    author_ids = {record["author"]: record.get("author_id") or record["author"] for record in usable}
    return Library(works, language, [f"Documents left out: {found}."] if found else [], author_ids)


def as_reference(works: Sequence[Work]) -> tuple[Document, ...]:
    return tuple(Document(work.id, "\n".join(one.text for one in work.paragraphs), work.author) for work in works)


def _cut(work: Work) -> Work:
    """Paragraphs of half of BERT's input whatever their partners, so that a verifier need read each only once."""
    halves = (one._replace(text=trimmed(one, one)) for one in work.paragraphs)
    return replace(work, paragraphs=tuple(halves))


def _plain(name: str) -> str:
    return "".join(name.casefold().split())
