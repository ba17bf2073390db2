"""Authors' names, and which folder of a tree gives them."""

import re
from collections.abc import Sequence

from penmark.intake.tidying import split_lines

Folders = tuple[str, ...]

_DATED = re.compile(r"(?:1[5-9]|20)\d\d(?:年|[-_.]\d\d?){0,2}")
# Aozora Bunko's library is laid out as cards/NUMBER/files. Its works name their authors, and a translation has none.
_AOZORA_SHELF = re.compile(r"\d{6}/files")


def clean_name(name: str) -> str | None:
    return " ".join(" ".join(split_lines(name)).split()) or None


def folder_authors(locations: Sequence[Folders]) -> list[str | None]:
    """The author of each file, given the folders that lead to it from the top of a zip or folder.

    Authors are the folders at the first level where the tree branches. Folders above it only wrap
    the collection, and folders below it, or named for a year, sort one author's texts.
    """
    level = 0
    while _only_wraps(locations, level):
        level += 1
    return [
        folders[level] if len(folders) > level and not _AOZORA_SHELF.fullmatch("/".join(folders[-2:])) else None
        for folders in locations
    ]


def _only_wraps(locations: Sequence[Folders], level: int) -> bool:
    inside = [folders for folders in locations if len(folders) > level]
    if len({folders[level] for folders in inside}) != 1:
        return False
    below = {folders[level + 1] for folders in inside if len(folders) > level + 1}
    subfolders = [name for name in below if not _DATED.fullmatch(name)]
    holds_files = any(len(folders) == level + 1 for folders in inside)
    # The top is the collection whatever lies loose in it; lower down, one subfolder may be "drafts".
    return len(subfolders) > (1 if holds_files and level > 0 else 0)
