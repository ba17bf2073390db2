"""The log in an analyst's words."""

from collections.abc import Mapping
from typing import Any

from penmark.cases.flags import numbered
from penmark.cases.state import NOTES
from penmark.cases.store import Entry

_QUOTED_CHARACTERS = 100


def describe(entry: Entry) -> str:
    body = entry.body
    match entry.kind:
        case "create" | "rename":
            return f"{'Created' if entry.kind == 'create' else 'Renamed'} the case: {body['name']}"
        case "file":
            return f"Added {body['name']}, with {body['count']:,} document{'s' * (body['count'] != 1)}"
        case "label":
            labels = ", ".join(f"{name} to {value or 'none'}" for name, value in body["labels"].items())
            return f"Set {labels} for {numbered(body['documents'])}"
        case "confirm":
            return f"Confirmed what the metadata claims of {numbered(body['documents'])}"
        case "merge":
            return f"Merged the name {body['name']} into {body['into']}"
        case "exclude" | "restore":
            action = f"Left out ({body['reason']})" if entry.kind == "exclude" else "Restored"
            return f"{action} in {numbered([number for number, _ in body['spans']])}: “{brief(body['wording'])}”"
        case "notes":
            return f"Wrote: {'; '.join(NOTES[key].lower() for key in body)}"
        case "run":
            return f"Ran {body['analysis']} ({settings_text(body['settings'])})"
        case "finding":
            return f"Kept the figures of the run at entry {body['run']}"
    return entry.kind


def settings_text(settings: Mapping[str, Any]) -> str:
    words = {name: ("no", "yes")[value] if isinstance(value, bool) else value for name, value in settings.items()}
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in words.items())


def brief(text: str, most: int = _QUOTED_CHARACTERS) -> str:
    return " ".join(text[:most].split()) + "…" * (len(text) > most)
