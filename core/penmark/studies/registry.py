"""The studies, by the name that `penmark study` takes. Their modules are imported only to run them."""

from collections.abc import Mapping
from dataclasses import dataclass

from penmark.attribution.methods import MOST_STEADY_EPOCHS, STEADY_EPOCHS
from penmark.errors import PenmarkError


@dataclass(frozen=True)
class Option:
    """A setting: one of `allowed`, which is a range of whole numbers or a tuple of names."""

    name: str
    default: int | str
    allowed: range | tuple[str, ...]
    help: str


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
            if values[option.name] not in (allowed := option.allowed):
                span = f"{allowed[0]:,} to {allowed[-1]:,}" if isinstance(allowed, range) else " or ".join(allowed)
                raise PenmarkError(f"--{option.name} must be {span}, not {values[option.name]!r}")
        return values


_LABELLED = Source(
    "labelled",
    {"pan18": "PAN 2018", "pan24": "PAN 2024", "blogs-mixed": "Mixed blog posts"},
    "PAN folders (zipped, to upload), or JSON Lines with text and truth",
)
_FOREST = (
    Option("documents", 600, range(20, 20_001), "most documents to use, drawn at random"),
    Option("repeats", 2, range(1, 51), "repeats of five-fold cross-validation"),
    Option("trees", 50, range(1, 1001), "trees in each forest"),
    Option("seed", 0, range(1_000_000), "seed of every random choice"),
)
_ABLATION = (*_FOREST, Option("orders", 50, range(2, 501), "shuffled orders of removal"))
_AUTHORED = Source(
    "authored",
    {"ccat10": "CCAT10", "ccat50": "CCAT50", "imdb62": "IMDb62", "fanfic": "PAN 2018 fan fiction"},
    "A folder for each author (zipped, to upload), or a table of author and text",
)
_DFSE = (
    Option("num", STEADY_EPOCHS, range(1, MOST_STEADY_EPOCHS + 1), "epochs before the learning rate falls"),
    _FOREST[-1],
)

STUDIES = {
    "document-features": Study("Style change I: document features", "document_features", _LABELLED, _FOREST),
    "sentence-features": Study("Style change II: sentence features", "sentence_features", _LABELLED, _FOREST),
    "sentence-ablation": Study("Style change III: k-means ablation", "sentence_ablation", _LABELLED, _ABLATION),
    "dfse": Study("Attribution: DFSE and its ablations", "dfse", _AUTHORED, _DFSE),
}
