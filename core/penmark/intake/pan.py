"""PAN's style change folders: `problem-N.txt`, a segment a line, and perhaps `truth-problem-N.json`."""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import limits
from penmark.intake.decoding import decode_text
from penmark.intake.formats.source import require_text

_PROBLEM = re.compile(r"(?P<folder>.*/|)problem-(?P<number>\d+)\.txt")


@dataclass(frozen=True)
class PanProblem:
    """`id` is the file's name without `.txt`, as in `problem-7`. Only "\\n" separates the lines of `text`."""

    id: str
    text: str
    truth: dict[str, Any] | None

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")


def is_pan_folder(path: Path) -> bool:
    return path.is_dir() and any(_PROBLEM.fullmatch(child.name) for child in path.iterdir())


def read_pan_folder(folder: Path) -> list[PanProblem]:
    """The folder's problems in order of number."""
    if not is_pan_folder(folder):
        raise PenmarkError(f"{folder}: not a folder of problem-N.txt files")
    return pan_problems({child.name: partial(read_limited, child) for child in folder.iterdir()})


def pan_problems(files: Mapping[str, Callable[[], bytes]]) -> list[PanProblem]:
    """The problems among named files, such as a zip's members. Each name comes with a way to load its bytes."""
    found = sorted(filter(None, map(_PROBLEM.fullmatch, files)), key=lambda name: (name["folder"], int(name["number"])))
    limits.check_count(len(found))
    problems = []
    for match in found:
        name = match[0]
        try:
            text = _text(files[name]())
            name = f"{match['folder']}truth-problem-{match['number']}.json"
            truth = _truth(files[name]()) if name in files else None
        except PenmarkError as error:
            raise PenmarkError(f"{name}: {error}") from error
        problems.append(PanProblem(match[0].removesuffix(".txt"), text, truth))
    return problems


def read_limited(path: Path) -> bytes:
    limits.check_size(path.stat().st_size, limits.FILE_BYTES, "the file")
    return path.read_bytes()


def _text(data: bytes) -> str:
    # A bare carriage return occurs inside PAN's lines, and ends none of them.
    text = decode_text(data).replace("\r\n", "\n").rstrip("\n")
    limits.check_length(len(text))
    require_text(text.strip())
    return text


def _truth(data: bytes) -> dict[str, Any]:
    try:
        truth = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise PenmarkError(f"not valid JSON ({getattr(error, 'msg', error)})") from error
    if not isinstance(truth, dict):
        raise PenmarkError("must hold one JSON object")
    return truth
