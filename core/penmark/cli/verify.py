"""Give the likelihood ratio that one person wrote both sides."""

import argparse
import sys
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

from penmark.cli.inputs import read_reporting
from penmark.cli.output import print_json, print_table, printable
from penmark.errors import PenmarkError
from penmark.evidence.verbal import ratio_text
from penmark.intake import Document, Failure
from penmark.intake.pairs import KnownAndQuestioned, read_pairs
from penmark.verification.methods import METHODS, UNSEEN_KINDS

if TYPE_CHECKING:
    from penmark.verification.explanation import Explanation
    from penmark.verification.results import Verification


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("known", nargs="?", metavar="A", help="the known text, or a zip or folder of one person's")
    parser.add_argument("questioned", nargs="?", metavar="B", help="the questioned text; several give a line each")
    parser.add_argument("--pairs", type=Path, metavar="FILE", help="JSON Lines with id, a and b, in place of A and B")
    parser.add_argument("--method", default="default", help=f"{', '.join(METHODS)}, or bert:NAME that you trained")
    parser.add_argument("--reference", action="append", metavar="PATH", help="texts of the same kind by other people")
    parser.add_argument("--kind", choices=UNSEEN_KINDS, help="say that the texts are of a kind never validated")
    parser.add_argument(
        "--dates", nargs=2, metavar=("A", "B"), help="when each side was written, as 2024 or 2024-03-09"
    )
    parser.add_argument("--explain", action="store_true", help="add the habits that the texts share and do not")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: argparse.Namespace) -> int:
    from penmark import Verifier

    if bool(args.pairs) == bool(args.known) or bool(args.known) != bool(args.questioned):
        raise PenmarkError("Give two texts, A and B, or --pairs FILE.")
    pairs, failed = _from_file(args.pairs) if args.pairs else _from_paths(args.known, args.questioned)
    reference = read_reporting(args.reference or [])
    if args.reference and not reference.documents:
        return 2
    if args.dates:
        first, second = args.dates
        pairs = [([replace(one, date=first) for one in known], replace(text, date=second)) for known, text in pairs]

    verifier = Verifier(args.method, reference=reference.documents, kind=args.kind)
    rows = []
    for pair, result in zip(pairs, verifier.verify_many(pairs), strict=True):
        explanation = verifier.explain(*pair) if args.explain and not result.reason else None
        if args.json:
            print_json(result.to_dict() | ({"explanation": asdict(explanation)} if explanation else {}))
        elif len(pairs) == 1 or explanation:
            _print_in_full(result, explanation)
        else:
            rows.append(
                [
                    result.id,
                    "" if result.log10_lr is None else ratio_text(result.log10_lr),
                    result.reason or result.support,
                ]
            )
    if rows:
        print_table(["pair", "likelihood ratio", "ENFSI scale"], rows)
    return 2 if failed or reference.failures else 0


def _from_paths(known_path: str, questioned_path: str) -> tuple[list[KnownAndQuestioned], bool]:
    known, questioned = read_reporting([known_path]), read_reporting([questioned_path])
    _check_one_author(known_path, known.documents)
    pairs = [(list(known.documents), text) for text in questioned.documents] if known.documents else []
    return pairs, bool(known.failures or questioned.failures)


def _check_one_author(path: str, known: Sequence[Document]) -> None:
    if len(authors := sorted({document.author for document in known if document.author})) > 1:
        raise PenmarkError(f"{path}: the known side must be by one person, and this has {len(authors)} authors.")


def _from_file(path: Path) -> tuple[list[KnownAndQuestioned], bool]:
    entries = list(read_pairs(path))
    failures = [entry for entry in entries if isinstance(entry, Failure)]
    for failure in failures[:20]:
        print(f"penmark: {failure}", file=sys.stderr)
    if failures[20:]:
        print(f"penmark: {path}: {len(failures) - 20} more lines cannot be read", file=sys.stderr)
    return [entry for entry in entries if not isinstance(entry, Failure)], bool(failures)


def _print_in_full(result: "Verification", explanation: "Explanation | None") -> None:
    for line in (f"{result.id}: {result.statement}", *result.details, *result.notes):
        print(printable(line))
    if explanation and (habits := explanation.shared_habits + explanation.differing_habits):
        rows = [[habit.feature, *habit.uses, f"{habit.value:+.3f}"] for habit in habits]
        print_table(["habit", "known", "questioned", "log10 ratio"], rows)
