"""Reading the PATH arguments that every command takes."""

import argparse
import os
import sys
from collections.abc import Iterable, Mapping

from penmark.intake import Batch, read_paths
from penmark.intake.formats.columns import ROLES


def read_reporting(
    paths: Iterable[str | os.PathLike[str]], *, join_lines: bool = True, columns: Mapping[str, str] | None = None
) -> Batch:
    """Read `paths`, and name each failure on standard error. The command then exits with status 2."""
    batch = read_paths(paths, join_lines=join_lines, columns=columns)
    for failure in batch.failures:
        hint = ", or convert it with `penmark read --column text=HEADING --json`" if failure.columns else ""
        print(f"penmark: {failure}{hint}", file=sys.stderr)
    return batch


def add_column_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        type=_role_and_heading,
        metavar="ROLE=HEADING",
        help="a table's text, author, id or date column, as in text=Remarks",
    )


def _role_and_heading(option: str) -> tuple[str, str]:
    role, equals, heading = option.partition("=")
    if not equals or role not in ROLES:
        raise argparse.ArgumentTypeError(f"write ROLE=HEADING, where ROLE is one of {', '.join(ROLES)}")
    return role, heading
