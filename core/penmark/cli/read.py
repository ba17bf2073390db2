"""Show the text that would be analysed."""

import argparse
from dataclasses import asdict

from penmark.cli.inputs import add_column_option, read_reporting
from penmark.cli.output import print_json, print_table
from penmark.intake import Document
from penmark.language.detect import detect_language

_OPENING_CHARACTERS = 50


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="a file, a zip or a folder")
    parser.add_argument("--json", action="store_true", help="one JSON object a line, with the whole text")
    add_column_option(parser)


def run(args: argparse.Namespace) -> int:
    batch = read_reporting(args.paths, columns=dict(args.column))
    if args.json:
        for document in batch.documents:
            print_json(_record(document))
    elif batch.documents:
        header = ["id", "author", "date", "language", "characters", "opening"]
        print_table(header, [_row(document) for document in batch.documents])
    return 2 if batch.failures else 0


def _record(document: Document) -> dict[str, object]:
    labels = {"author": document.author, "date": document.date}
    claims = {"author": document.claimed_author, "date": document.claimed_date}
    return {
        "id": document.id,
        **{key: label or claims[key] for key, label in labels.items()},
        "language": detect_language(document.text),
        "text": document.text,
        "kind": document.kind,
        "claimed_author": document.claimed_author,
        "claimed_date": document.claimed_date,
        "unconfirmed": [key for key, label in labels.items() if claims[key] and not label],
        "left_out": [asdict(passage) for passage in document.left_out],
    }


def _shown(label: str | None, claim: str | None) -> str:
    return label or (f"{claim} (unconfirmed)" if claim else "")


def _row(document: Document) -> list[str]:
    text = document.text
    opening = " ".join(text[:_OPENING_CHARACTERS].split()) + ("…" if len(text) > _OPENING_CHARACTERS else "")
    claims = [
        document.id,
        _shown(document.author, document.claimed_author),
        _shown(document.date, document.claimed_date),
    ]
    return [*claims, detect_language(text), f"{len(text):,}", opening]
