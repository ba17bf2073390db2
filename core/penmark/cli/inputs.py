"""Reading the PATH arguments that every command takes."""

import os
import sys
from collections.abc import Iterable

from penmark.intake import Batch, read_paths


def read_reporting(paths: Iterable[str | os.PathLike[str]], *, join_lines: bool = True) -> Batch:
    """Read `paths`, and name each failure on standard error. The command then exits with status 2."""
    batch = read_paths(paths, join_lines=join_lines)
    for failure in batch.failures:
        print(f"penmark: {failure}", file=sys.stderr)
    return batch
