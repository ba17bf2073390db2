"""Records with `id`, `text` and `truth`, for the style change studies."""

import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake import archives, limits
from penmark.intake.corpus import Record, read_corpus
from penmark.intake.decoding import decode_text
from penmark.intake.pan import PanProblem, pan_problems, read_limited, read_pan_folder
from penmark.segmentation.mixtures import build_mixtures, labelled_document

_PAN = {"pan18": ["pan18-train"], "pan24": ["pan24-easy-train", "pan24-medium-train", "pan24-hard-train"]}


def from_corpus(folder: Path, name: str, options: Mapping[str, Any]) -> list[Record]:
    if name in _PAN:
        return [record for part in _PAN[name] for record in read_corpus(folder, part)]
    mixtures = build_mixtures(read_corpus(folder, "blogs-train"), options["documents"], options["seed"])
    return [
        {"id": one.id, "text": one.text, "truth": {"paragraph-authors": list(one.segment_authors or ())}}
        for one in mixtures
    ]


def from_path(path: Path) -> list[Record]:
    if path.is_dir():
        return _from_problems(read_pan_folder(path))
    return from_upload(str(path), read_limited(path))


def from_upload(name: str, data: bytes) -> list[Record]:
    """A zip of PAN folders, or JSON Lines, gzipped or not."""
    try:
        allowance = archives.Allowance()
        if data.startswith(b"PK"):
            archive = archives.open_zip(data)
            members = archives.list_members(archive)
            allowance.spend(sum(entry.file_size for _, entry in members))
            files = {"/".join(parts): partial(archives.read_member, archive, entry) for parts, entry in members}
            records = _from_problems(pan_problems(files))
        else:
            records = _from_lines(archives.gunzip(data, allowance) if data.startswith(archives.GZIP_MAGIC) else data)
        if not records:
            raise PenmarkError("it holds no problem-N.txt files and no JSON lines")
    except PenmarkError as error:
        raise PenmarkError(f"{name}: {error}") from error
    return records


def _from_problems(problems: list[PanProblem]) -> list[Record]:
    for problem in problems:
        if problem.truth is None:
            raise PenmarkError(f"{problem.id}.txt has no truth file beside it")
    return [_checked(problem.id, problem.text, problem.truth) for problem in problems]


def _from_lines(data: bytes) -> list[Record]:
    records = []
    for number, line in enumerate(decode_text(data).split("\n"), 1):
        if line.strip():
            try:
                fields = dict(json.loads(line))
            except (ValueError, TypeError, RecursionError) as error:
                raise PenmarkError(f"line {number} is not a JSON object") from error
            records.append(_checked(f"line {number}", fields.get("text"), fields.get("truth")))
            limits.check_count(len(records))
    return records


def _checked(name: str, text: object, truth: object) -> Record:
    record = {"id": name, "text": text, "truth": truth}
    limits.check_length(len(labelled_document(record).text))
    return record
