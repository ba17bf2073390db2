"""Keep, check and hand over cases."""

import argparse
import sys
from collections.abc import Callable
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from penmark.cli.inputs import add_column_option
from penmark.cli.output import print_json, print_table, printable
from penmark.errors import PenmarkError

if TYPE_CHECKING:
    from penmark.cases import Shelf

Action = Callable[[argparse.Namespace, "Shelf"], int | None]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    from penmark.cases.exhibit import ROLES

    actions = parser.add_subparsers(title="actions", metavar="ACTION", required=True)

    def action(name: str, act: Action, summary: str, on_case: bool = True) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=summary)
        command.set_defaults(act=act)
        if on_case:
            command.add_argument("case", metavar="CASE", help="a case's name or id")
        return command

    action("create", _create, "start a case, and print its id", False).add_argument("name", metavar="NAME")
    listing = action("list", _list, "list the cases", False)
    add = action("add", _add, "keep files, zips or folders in a case")
    add.add_argument("paths", nargs="+", type=Path, metavar="PATH")
    add.add_argument("--role", choices=ROLES, help="by default known if a text has an author, else questioned")
    add_column_option(add)
    show = action("show", _show, "list a case's documents")
    log = action("log", _log, "print a case's log")
    action("rename", _rename, "give a case another name").add_argument("name", metavar="NAME")
    verify = action("verify", _verify, "check the hashes, read the files again and replay the runs")
    verify.add_argument("--hashes-only", action="store_true", help="do not read again or replay")
    verify.add_argument("--hash", metavar="SHA256", help="check that the hash printed in a report is in the chain")
    report = action("report", _report, "write the report as report.html and report.pdf")
    report.add_argument("folder", type=Path, metavar="FOLDER")
    action("export", _export, "write a case to one file").add_argument("file", type=Path, metavar="FILE")
    importing = action("import", _import, "take in an exported case, and print its id", False)
    importing.add_argument("file", type=Path, metavar="FILE")
    action("delete", _delete, "delete a case for good").add_argument("--yes", action="store_true", help="go ahead")
    for command in (listing, show, log, verify):
        command.add_argument("--json", action="store_true", help="one JSON object a line")


def run(args: argparse.Namespace) -> int:
    from penmark.cases import Shelf

    return args.act(args, Shelf()) or 0


def _print(args: argparse.Namespace, records: list[dict[str, object]], *columns: str) -> None:
    if args.json:
        for record in records:
            print_json(record)
    elif records:
        print_table(columns, ([record[column] for column in columns] for record in records))


def _create(args: argparse.Namespace, shelf: "Shelf") -> None:
    print(shelf.create(args.name).id)


def _list(args: argparse.Namespace, shelf: "Shelf") -> None:
    _print(args, [asdict(listing) for listing in shelf.listings()], "id", "name", "changed", "entries")


def _add(args: argparse.Namespace, shelf: "Shelf") -> int:
    from penmark.cases.files import handed_at

    files = chain.from_iterable(handed_at(path, dict(args.column)) for path in args.paths)
    failures = shelf.open(args.case).add(files, args.role)
    for failure in failures:
        print(f"penmark: {printable(failure)}", file=sys.stderr)
    return 2 if failures else 0


def _show(args: argparse.Namespace, shelf: "Shelf") -> None:
    state = shelf.open(args.case).state()
    records = [
        {"number": one.number, "role": one.role, "words": one.words}
        | {name: getattr(one.document, name) for name in ("id", "author", "date", "sha256", "text")}
        | {"file_sha256": state.log[one.file - 1].body["sha256"], "left_out": [cut._asdict() for cut in one.cuts]}
        for one in state.exhibits
    ]
    _print(args, records, "number", "id", "role", "author", "date", "words")


def _log(args: argparse.Namespace, shelf: "Shelf") -> None:
    from penmark.cases.describing import describe

    log = shelf.open(args.case).state().log
    _print(args, [asdict(entry) | {"action": describe(entry)} for entry in log], "number", "time", "action")


def _rename(args: argparse.Namespace, shelf: "Shelf") -> None:
    shelf.open(args.case).rename(args.name)


def _verify(args: argparse.Namespace, shelf: "Shelf") -> int:
    from penmark.cases.checking import verify

    sound = True
    for check in verify(shelf.open(args.case), replay=not args.hashes_only, printed_hash=args.hash):
        sound &= check.ok
        if args.json:
            print_json(asdict(check))
        else:
            entry = f"entry {check.entry}, " if check.entry else ""
            print(printable(f"{'ok    ' if check.ok else 'FAILED'} {entry}{check.what}: {check.detail}"), flush=True)
    return 0 if sound else 1


def _report(args: argparse.Namespace, shelf: "Shelf") -> None:
    from penmark.cases.shelf import write_private
    from penmark.report import report_files

    files = report_files(shelf.open(args.case))
    args.folder.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        write_private(args.folder / name, data)
        print(args.folder / name)


def _export(args: argparse.Namespace, shelf: "Shelf") -> None:
    from penmark.cases.shelf import exported, write_private

    if args.file.exists():
        raise PenmarkError(f"{args.file}: there is already something of that name")
    write_private(args.file, exported(shelf.open(args.case)))


def _import(args: argparse.Namespace, shelf: "Shelf") -> None:
    with args.file.open("rb") as source:
        print(shelf.take_in(source, str(args.file)).id)


def _delete(args: argparse.Namespace, shelf: "Shelf") -> None:
    case = shelf.open(args.case)
    if not args.yes:
        raise PenmarkError("Deleting a case removes its evidence and its log for good. Add --yes to go ahead.")
    shelf.delete(case)
