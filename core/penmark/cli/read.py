"""Show the text that would be analysed."""

import argparse

from penmark.cli.inputs import read_reporting
from penmark.cli.output import print_json, print_table
from penmark.intake import Document
from penmark.language.detect import detect_language

_OPENING_CHARACTERS = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a zip or a folder")
    parser.add_argument("--json", action="store_true", help="one JSON object a line, with the whole text")


def run(args: argparse.Namespace) -> int:
    batch = read_reporting(args.paths)
    if args.json:
        for document in batch.documents:
            print_json(_record(document))
    elif batch.documents:
        header = ["id", "author", "date", "language", "characters", "opening"]
        print_table(header, [_row(document) for document in batch.documents])
    return 2 if batch.failures else 0


def _record(document: Document) -> dict[str, str | None]:
    return {
        "id": document.id,
        "author": document.author,
        "date": document.date,
        "language": detect_language(document.text),
        "text": document.text,
    }


def _row(document: Document) -> list[str]:
    text = document.text
    opening = " ".join(text[:_OPENING_CHARACTERS].split()) + ("…" if len(text) > _OPENING_CHARACTERS else "")
    claims = [document.id, document.author or "", document.date or ""]
    return [*claims, detect_language(text), f"{len(text):,}", opening]
