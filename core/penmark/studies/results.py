"""A study's result file. Viewing one needs none of the studies' code."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.jobs.folders import write_whole
from penmark.resources import ASSETS
from penmark.studies.registry import STUDIES

Result = dict[str, Any]
FORMAT = 1
OWN = "own"


def result_name(result: Result) -> str:
    """Two sets of one's own documents never share a name."""
    corpus = result["input"].replace("records", OWN)[:12] if result["corpus"] == OWN else result["corpus"]
    return f"{result['study']}-{corpus}.json"


def result_bytes(result: Result) -> bytes:
    """A top-level key a line."""
    lines = (f"{json.dumps(key)}: {json.dumps(value, allow_nan=False)}" for key, value in result.items())
    return ("{\n" + ",\n".join(lines) + "\n}\n").encode()


def save_result(result: Result, folder: Path) -> Path:
    path = folder / result_name(result)
    write_whole(path, result_bytes(result))
    return path


def read_result(name: str, data: bytes) -> Result:
    """A file that `save_result` wrote, here or on another machine."""
    try:
        result = json.loads(data)
        # Sections become labels, which the page would read as Markdown.
        sections = "".join(chart.get("section", "") for chart in result["charts"])
        if result["format"] == FORMAT and result["study"] in STUDIES and re.fullmatch(r"[\w -]*", sections):
            return result
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        pass
    raise PenmarkError(f"{name}: this is not a result file of `penmark study`")


@cache
def shipped_results(name: str) -> dict[str, Result]:
    """By corpus, in the registry's order."""
    paths = {corpus: ASSETS / "studies" / f"{name}-{corpus}.json" for corpus in STUDIES[name].source.corpora}
    return {corpus: json.loads(path.read_bytes()) for corpus, path in paths.items() if path.is_file()}
