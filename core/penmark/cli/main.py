"""The `penmark` command: parses the line and hands it to one subcommand."""

import argparse
import sys
from collections.abc import Sequence

from penmark.cli import read
from penmark.errors import PenmarkError

COMMANDS = {
    "read": (read, "show the text that would be analysed"),
}


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="penmark", description="Forensic authorship analysis. With no command, opens the dashboard."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = build_parser().parse_args(argv)
    try:
        return args.run(args)
    except PenmarkError as error:
        print(f"penmark: {error}", file=sys.stderr)
        return 2
