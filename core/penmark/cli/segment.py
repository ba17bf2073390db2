"""Show where the writer changes inside each document."""

import argparse
import json
from pathlib import Path

from penmark.cli.inputs import read_reporting
from penmark.cli.output import print_json, print_table
from penmark.errors import PenmarkError
from penmark.intake import Document
from penmark.intake.pan import is_pan_folder, read_pan_folder
from penmark.segmentation.methods import METHODS
from penmark.segmentation.units import UNITS


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help="a file, a zip, a folder, or a PAN folder")
    parser.add_argument("--method", choices=METHODS, default="default")
    parser.add_argument("--unit", choices=UNITS, help="default: paragraph, or line in a PAN folder")
    parser.add_argument("--several-authors", action="store_true", help="more than one person is known to have written")
    parser.add_argument("--known", action="append", metavar="PATH", help="candidates, to name each stretch's author")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="write solution-problem-N.json for a PAN folder")
    parser.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: argparse.Namespace) -> int:
    from penmark import Attributor, Segmenter
    from penmark.segmentation.segmenter import name_stretches

    if args.out and (len(args.paths) > 1 or not is_pan_folder(args.paths[0])):
        raise PenmarkError("--out writes solutions for one folder of problem-N.txt files.")
    known = read_reporting(args.known or [])
    attributor = Attributor().fit(known.documents) if args.known else None
    failed, rows = bool(known.failures), []
    for path in args.paths:
        unit = args.unit or ("line" if is_pan_folder(path) else "paragraph")
        if is_pan_folder(path):
            documents = [Document(problem.id, problem.text) for problem in read_pan_folder(path)]
        else:
            batch = read_reporting([path], join_lines=unit != "line")
            documents, failed = list(batch.documents), failed or bool(batch.failures)
        segmenter = Segmenter(args.method, unit=unit, several_authors=args.several_authors)
        for result in map(segmenter.segment, documents):
            named = name_stretches(result, attributor) if attributor and not result.reason else []
            if args.out:
                args.out.mkdir(parents=True, exist_ok=True)
                solution = {
                    "changes": result.changes,
                    "authors": result.authors or 1,
                    "paragraph-authors": result.segment_authors,
                }
                (args.out / f"solution-{result.id}.json").write_text(json.dumps(solution), encoding="utf-8")
            if args.json:
                print_json(result.to_dict() | ({"attributions": [one.to_dict() for one in named]} if named else {}))
            else:
                names = [f" ({one.author or one.outcome})" for one in named] or [""] * len(result.stretches)
                spans = (
                    f"{one.start + 1}–{one.end}: writer {one.author}{name}"
                    for one, name in zip(result.stretches, names, strict=True)
                )
                rows.append([result.id, result.statement, "" if result.reason else f"{unit}s " + ", ".join(spans)])
    if rows:
        print_table(["document", "answer", "stretches"], rows)
    return 2 if failed else 0
