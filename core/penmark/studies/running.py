"""Running a study."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict
from importlib import import_module
from types import ModuleType
from typing import Any

from penmark.errors import PenmarkError
from penmark.intake.corpus import Record
from penmark.jobs.context import Context, checkpoint_key
from penmark.studies.registry import STUDIES
from penmark.studies.results import FORMAT, OWN, Result, save_result
from penmark.version import __version__

TASK = "penmark.studies.running:run_study"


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
    shown = {option.name: option.shown(settings[option.name]) for option in study.options}
    flags = [part for key, value in shown.items() if value != "" for part in (f"--{key}", str(value))]
    result = {
        "format": FORMAT,
        "study": name,
        "question": (module.__doc__ or "").strip(),
        "command": f"penmark study {name} {inputs} {shlex.join(flags)}",
        "corpus": corpus if corpus in study.source.corpora else OWN,
        "input": checkpoint_key("records", records),
        "version": __version__,
        "options": shown,
        **asdict(findings),
    }
    save_result(result, context.folder)
    return result
