"""Running a study, and its result file."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.jobs.context import Context, checkpoint_key
from penmark.jobs.folders import write_whole
from penmark.resources import ASSETS
from penmark.studies.registry import STUDIES
from penmark.version import __version__

Result = dict[str, Any]
TASK = "penmark.studies.running:run_study"
OWN = "own"
_FORMAT = 1


def source_of(name: str) -> ModuleType:
    return import_module(f"penmark.studies.{STUDIES[name].source.module}")


def run_study(context: Context, name: str, records: list[Record], corpus: str, options: Mapping[str, Any]) -> Result:
    """A job's task. `corpus` is the name of a research corpus, or `OWN`. The result is also left in the folder."""
    if name not in STUDIES:
        raise PenmarkError(f"there is no study named {name!r}")
    study = STUDIES[name]
    settings = study.settings(options)
    module = import_module(f"penmark.studies.{study.module}")
    findings = module.run(context, records, **settings)
    inputs = "PATH..." if corpus == OWN else f"--corpora CORPORA --corpus {corpus}"
    result = {
        "format": _FORMAT,
        "study": name,
        "question": (module.__doc__ or "").strip(),
        "command": " ".join([f"penmark study {name} {inputs}", *(f"--{key} {at}" for key, at in settings.items())]),
        "corpus": corpus if corpus in study.source.corpora else OWN,
        "input": checkpoint_key("records", records),
        "version": __version__,
        "options": settings,
        **asdict(findings),
    }
    save_result(result, context.folder)
    return result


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


def shipped_results(name: str) -> dict[str, Result]:
    """By corpus, in the registry's order."""
    paths = {corpus: ASSETS / "studies" / f"{name}-{corpus}.json" for corpus in STUDIES[name].source.corpora}
    return {corpus: json.loads(path.read_bytes()) for corpus, path in paths.items() if path.is_file()}
