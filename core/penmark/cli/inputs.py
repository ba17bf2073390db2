"""Reading the PATH arguments that every command takes."""

import os
import sys
from collections.abc import Iterable, Mapping

from penmark.intake import Batch, read_paths


def read_reporting(
    paths: Iterable[str | os.PathLike[str]], *, join_lines: bool = True, columns: Mapping[str, str] | None = None
) -> Batch:
    """Read `paths`, and name each failure on standard error. The command then exits with status 2."""
    batch = read_paths(paths, join_lines=join_lines, columns=columns)
    for failure in batch.failures:
        hint = ", or convert it with `penmark read --column text=HEADING --json`" if failure.columns else ""
        print(f"penmark: {failure}{hint}", file=sys.stderr)
    return batch
