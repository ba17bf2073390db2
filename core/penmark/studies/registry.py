"""The studies, by the name that `penmark study` takes. Their modules are imported only to run them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import PureWindowsPath
from typing import Any

from penmark.attribution.methods import MOST_STEADY_EPOCHS, STEADY_EPOCHS
from penmark.errors import PenmarkError


@dataclass(frozen=True)
class Option:
    """A whole number in the range `allowed`, or else text, which the study checks.

    The page folds away all but the `main` options. A result file records what `shown` makes of the value.
    """

    name: str
    default: int | str
    allowed: range | None
    help: str
    main: bool = False
    shown: Callable[[Any], int | str] = lambda value: value


@dataclass(frozen=True)
class Source:
    """Where a study's records come from.

    `module` has `from_corpus(folder, name, options)`, `from_path(path)` and `from_upload(name, data)`, each of which
    returns a list of JSON records.
    """

    module: str
    corpora: Mapping[str, str]
    own_files: str


@dataclass(frozen=True)
class Study:
    """`module` has `run(context, records, **options) -> Findings`, and a docstring that asks its question."""

    title: str
    module: str
    source: Source
    options: tuple[Option, ...]

    def settings(self, given: Mapping[str, int | str]) -> dict[str, int | str]:
        values = {option.name: given.get(option.name, option.default) for option in self.options}
        for option in self.options:
            if (allowed := option.allowed) and (value := values[option.name]) not in allowed:
                raise PenmarkError(f"--{option.name} must be {allowed[0]:,} to {allowed[-1]:,}, not {value!r}")
        return values


def names_in(listing: str) -> list[str]:
    """An option's names, which commas separate."""
    return list(dict.fromkeys(filter(None, map(str.strip, listing.replace("、", ",").split(",")))))


def without_folders(methods: str) -> str:
    """A trained model goes by its folder's name, so that no path of this machine is passed on with a result."""
    parts = (method.partition(":") for method in names_in(methods))
    return ",".join(kind + colon + PureWindowsPath(folder).name for kind, colon, folder in parts)


_SEED = Option("seed", 0, range(1_000_000), "seed of every random choice")
_LABELLED = Source(
    "labelled",
    {"pan18": "PAN 2018", "pan24": "PAN 2024", "blogs-mixed": "Mixed blog posts"},
    "PAN folders (zipped, to upload), or JSON Lines with text and truth",
)
_FOREST = (
    Option("documents", 600, range(20, 20_001), "most documents to use, drawn at random"),
    Option("repeats", 2, range(1, 51), "repeats of five-fold cross-validation"),
    Option("trees", 50, range(1, 1001), "trees in each forest"),
    _SEED,
)
_ABLATION = (*_FOREST, Option("orders", 50, range(2, 501), "shuffled orders of removal"))
_AUTHORED = Source(
    "authored",
    {"ccat10": "CCAT10", "ccat50": "CCAT50", "imdb62": "IMDb62", "fanfic": "PAN 2018 fan fiction"},
    "A folder for each author (zipped, to upload), or a table of author and text",
)
_DFSE = (
    Option("num", STEADY_EPOCHS, range(1, MOST_STEADY_EPOCHS + 1), "epochs before the learning rate falls"),
    _SEED,
)
_DATED = Source(
    "dated",
    {"aozora": "Aozora Bunko, Japanese", "novels": "English novels"},
    "Aozora Bunko files, a table of author, date and text, or a folder for each author with files named like "
    "'1940 Title.txt' (zipped, to upload)",
)
_TIME_GAP = (
    Option("authors", "", None, "authors to test on their own and across the event, with commas between", True),
    Option("year", 1945, range(1, 3000), "year of the event", True),
    Option(
        "methods",
        "",
        None,
        "verifiers, with commas between; bert:NAME or bert:FOLDER is a model that you trained. "
        "If empty: default, bert for Japanese, and impostors",
        shown=without_folders,
    ),
    Option("pairs", 3600, range(12, 36_001), "pairs in the test set of all authors"),
    Option("single", 600, range(12, 36_001), "pairs in each single-author test set, and in each test across the event"),
    Option("far", 10, range(1, 101), "years beyond which two works are far apart"),
    Option(
        "splits", 1, range(1, 11), "splits of the authors; with more than one, each calibrates on the other authors"
    ),
    Option("repeats", 1, range(1, 11), "repeats of each split, with new pairs"),
    _SEED,
    Option("cache", "", None, "a folder where trained models share their frozen layers' work", shown=lambda _: ""),
)

STUDIES = {
    "document-features": Study("Style change I: Document features", "document_features", _LABELLED, _FOREST),
    "sentence-features": Study("Style change II: Sentence features", "sentence_features", _LABELLED, _FOREST),
    "sentence-ablation": Study("Style change III: k-means ablation", "sentence_ablation", _LABELLED, _ABLATION),
    "dfse": Study("Attribution: DFSE and its ablations", "dfse", _AUTHORED, _DFSE),
    "time-gap": Study("Verification: The time gap", "time_gap.study", _DATED, _TIME_GAP),
}
