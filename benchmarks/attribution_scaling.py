"""CPU time to fit and then answer 50 texts, for 250, 2,500 and 25,000 known texts by ever more authors."""

import argparse
import time
from pathlib import Path

from penmark import Attributor, Document
from penmark.attribution.methods import METHODS
from penmark.intake.corpus import group_by, read_corpus

SIZES, TEXTS_EACH, QUESTIONED = (250, 2500, 25_000), 25, 50
MOST_JAPANESE_TEXTS_EACH = 600


def by_author(folder: Path, language: str) -> list[Document]:
    """Blog posts, or paragraphs of Aozora Bunko, with each author's together."""
    japanese = language == "ja"
    documents = []
    for author, records in group_by(
        read_corpus(folder, "aozora-train" if japanese else "blogs-train"), "author"
    ).items():
        texts = [text for one in records for text in (one["text"].split("\n") if japanese else [one["text"]])]
        if len(texts) >= TEXTS_EACH:
            most = MOST_JAPANESE_TEXTS_EACH if japanese else None
            documents += [Document(f"{author}/{at}", text, author) for at, text in enumerate(texts[:most])]
    return documents


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=["default", "cosine-delta"])
    parser.add_argument("--languages", nargs="+", choices=["en", "ja"], default=["en", "ja"])
    args = parser.parse_args()
    for language in args.languages:
        documents = by_author(args.corpora, language)
        for method in args.methods:
            for solver in ("exact", "large"):  # compiles the loops, if this is their first use
                Attributor(method, solver=solver).fit(documents[:300:5]).predict(documents[-1])
            for size in SIZES:
                started = time.process_time()
                attributor = Attributor(method).fit(documents[:size])
                attributor.predict(documents[-QUESTIONED:])
                known = attributor.known
                print(
                    f"{language} {method}: {len(known.documents):,} texts by {len(known.authors):,} authors, "
                    f"{known.tokens.word_counts.sum():,.0f} words: {time.process_time() - started:.2f} s",
                    flush=True,
                )


if __name__ == "__main__":
    main()
