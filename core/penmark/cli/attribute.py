"""Name the likely author of each questioned document."""

import argparse
from dataclasses import asdict
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

from penmark.attribution.methods import METHODS, OUTSIDER_PRIOR, SOLVERS, STEADY_EPOCHS
from penmark.attribution.results import Attribution, percent, to_csv
from penmark.cli.inputs import read_reporting
from penmark.cli.output import print_json, print_progress, print_table, printable
from penmark.errors import PenmarkError

if TYPE_CHECKING:
    from penmark import Attributor, Document
    from penmark.jobs.context import Context

_QUIET_SECONDS = 1.5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="questioned documents: a file, a zip or a folder")
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--known", action="append", metavar="PATH", help="the candidates' texts; may be repeated")
    source.add_argument("--model", metavar="FILE", help="a model written by --save")
    parser.add_argument("--method", choices=METHODS, help="default: default")
    parser.add_argument("--solver", choices=SOLVERS, help="for the default method (default: by the number of texts)")
    parser.add_argument("--style-only", action="store_true", help="mask topic words")
    parser.add_argument("--glove", metavar="SOURCE", help="for dfse: 100-d vectors, as a file or hf:OWNER/NAME/FILE")
    parser.add_argument(
        "--num",
        type=int,
        default=STEADY_EPOCHS,
        help="for dfse: epochs before the learning rate falls (default: %(default)s)",
    )
    prior = parser.add_mutually_exclusive_group()
    prior.add_argument("--closed-set", action="store_true", help="the author is certainly a candidate")
    prior.add_argument(
        "--outsider-prior",
        type=float,
        default=OUTSIDER_PRIOR,
        metavar="P",
        help="the chance beforehand that the author is no candidate (default: %(default)s)",
    )
    parser.add_argument("--keep-shared", action="store_true", help="leave in copied wording (for benchmarks only)")
    parser.add_argument("--explain", action="store_true", help="add the strongest features for and against")
    parser.add_argument("--validate", action="store_true", help="add the cross-validation at each text's length")
    parser.add_argument("--save", metavar="FILE", help="write the fitted model, which holds the known texts")
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the results as CSV")
    parser.add_argument("--top", type=_positive, metavar="N", help="with --json, rank only the N likeliest candidates")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"give a whole number from 1, not {text!r}")
    return int(text)


def run(args: argparse.Namespace) -> int:
    from penmark import Attributor

    questioned = read_reporting(args.paths)
    known = read_reporting(args.known or [])
    status = 2 if questioned.failures or known.failures else 0
    if status and not (questioned.documents and (args.model or known.documents)):
        return status
    if not args.model:
        settings = {name: getattr(args, name) for name in ("style_only", "keep_shared", "glove", "num", "solver")}
        attributor = Attributor(args.method or "default", **settings)
        attributor.fit(known.documents, _progress())
    elif args.method or args.style_only or args.keep_shared or args.glove or args.solver or args.num != STEADY_EPOCHS:
        raise PenmarkError("A saved model keeps its own method and settings. Use --known to fit another.")
    else:
        attributor = Attributor.load(args.model)
    if args.save:
        attributor.save(args.save)

    results = attributor.predict(questioned.documents, outsider_prior=0 if args.closed_set else args.outsider_prior)
    extras = (_extras(args, attributor, *pair) for pair in zip(questioned.documents, results, strict=True))
    if args.json:
        for result, extra in zip(results, extras, strict=True):
            print_json(result.to_dict(args.top) | extra)
    elif results:
        _print_for_people(results, list(extras), attributor.notes)
    if args.csv:
        args.csv.write_text(to_csv(results), encoding="utf-8-sig", newline="")
    return status


def _progress() -> "Context":
    """Says nothing of work that is over at once."""
    from penmark.jobs.context import Context

    quiet_until = monotonic() + _QUIET_SECONDS
    return Context(Path(), lambda event: print_progress(event) if monotonic() > quiet_until else None)


def _extras(
    args: argparse.Namespace, attributor: "Attributor", document: "Document", result: Attribution
) -> dict[str, Any]:
    extras: dict[str, Any] = {}
    if result.ranking and args.explain:
        explanation = asdict(attributor.explain(document, result.ranking[0].author))
        extras["explanation"] = {name: value for name, value in explanation.items() if name != "values"}
    if result.ranking and args.validate:
        extras["validation"] = attributor.validate_answer(result, _progress()).to_dict()
    return extras


def _print_for_people(results: list[Attribution], extras: list[dict[str, Any]], shared_notes: tuple[str, ...]) -> None:
    print_table(["document", "author", "likeliest candidates", "outsider"], map(_row, results))
    print(f"\n{results[0].assumption}")
    for note in shared_notes:
        print(printable(note))
    for result, extra in zip(results, extras, strict=True):
        lines = [note for note in result.notes if note not in shared_notes]
        lines += [extra["validation"]["statement"]] if "validation" in extra else []
        for line in lines:
            print(printable(f"{result.id}: {line}"))
        if explanation := extra.get("explanation"):
            print(printable(f"{result.id}: for (+) and against (-) {explanation['author']}"))
            rows = [[one["feature"], one["uses"], f"{one['value']:+.4f}"] for one in explanation["influences"]]
            rows += [[f"all of the {name}", None, f"{share:+.4f}"] for name, share in explanation["networks"].items()]
            print_table(["feature", "uses", "influence"], rows)


def _row(result: Attribution) -> list[str]:
    if result.outsider_probability is None:
        return [result.id, "no answer", result.reason or "", ""]
    leaders = ", ".join(f"{candidate.author} {percent(candidate.probability)}" for candidate in result.ranking[:3])
    outsider = percent(result.outsider_probability) if result.model.outsider_prior else "ruled out"
    return [result.id, result.author or "none of these", leaders, outsider]
