"""The calibrations that ship for each language, with the trials that validate them."""

from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from penmark.evidence.validation import Validation
from penmark.features.arrays import part
from penmark.features.encoder import StyleEncoder, load_encoder
from penmark.features.topics import TopicVectors, load_topics
from penmark.resources import MODELS
from penmark.verification.familiarity import Familiarity
from penmark.verification.fusion import Fusion
from penmark.verification.genres import GENRES, HOME_GENRES
from penmark.verification.measures import Measures
from penmark.verification.methods import METHODS
from penmark.verification.time_gap import GapBand, gap_bands

OTHER_GENRES = "other"
_FEWEST_TRIALS = 200


@dataclass(frozen=True)
class Shipped:
    """`arrays` is the calibration file: `familiarity/…`, and `METHOD/…` for each method's terms and trials."""

    language: str
    encoder: StyleEncoder
    arrays: dict[str, np.ndarray]
    version: str
    _validations: dict[tuple[str, str, int], Validation] = field(default_factory=dict)

    @cached_property
    def subjects(self) -> TopicVectors | None:
        return subject_vectors(self.arrays.get("registers"))

    @property
    def familiarity(self) -> Familiarity:
        return Familiarity(**self._part("familiarity"))

    def fusion(self, method: str) -> Fusion:
        return Fusion(METHODS[method], *(self.arrays[f"{method}/{name}"] for name in ("sharp", "broad", "cautious")))

    def gap_terms(self, method: str, genre: str) -> tuple[np.ndarray, float]:
        """The coefficients, and the usual log gap in the genre's trials."""
        trials = self._part(f"{method}/trials")
        gaps = np.log1p(trials["years"][self._of_genre(trials, genre)].astype(float))
        usual = np.nanmean(gaps if np.isfinite(gaps).any() else np.log1p(trials["years"].astype(float)))
        return self.arrays[f"{method}/gap"], float(usual)

    def genre_of(self, measures: Measures) -> str:
        """The validated genre that a pair (its pieces, if it is long) clearly belongs to."""
        chances = measures["genres"].prod(axis=1).mean(axis=0)
        genre = self.encoder.genres[chances.argmax()]
        if genre == HOME_GENRES[self.language]:
            return genre if measures["trust"].mean() > 0.2 or len(chances) == 1 else OTHER_GENRES
        return genre if chances.max() > 0.7 and GENRES[genre].calibration_step else OTHER_GENRES

    def validation(self, method: str, genre: str, words: float) -> Validation:
        """The genre's trials that are nearest in length."""
        step = round(2 * np.log2(words))
        if (method, genre, step) not in self._validations:
            trials = self._part(f"{method}/trials")
            rows = np.flatnonzero(self._of_genre(trials, genre))
            distances = np.abs(np.log2(trials["words"][rows]) - step / 2)
            rows = rows[distances <= max(0.6, np.sort(distances)[:_FEWEST_TRIALS][-1])]
            self._validations[method, genre, step] = Validation(
                self.describe(trials["genres"][rows]),
                int(np.median(trials["words"][rows])),
                trials["log_lrs"][rows].astype(float),
                trials["authors"][rows],
            )
        return self._validations[method, genre, step]

    def gap_bands(self, method: str) -> tuple[str, tuple[GapBand, ...]]:
        """How the method fared by years apart, in the genres whose authors span years, and which those are."""
        trials = self._part(f"{method}/trials")
        same = trials["authors"][:, 0] == trials["authors"][:, 1]
        spanning = [
            genre
            for genre in np.unique(trials["genres"])
            if (trials["years"][same & (trials["genres"] == genre)] > 5).mean() > 0.05
        ]
        rows = np.isin(trials["genres"], spanning) & (trials["words"] >= 150)
        bands = gap_bands(trials["log_lrs"][rows].astype(float), same[rows], trials["years"][rows].astype(float))
        return self.describe(trials["genres"][rows]), bands

    def describe(self, genres: np.ndarray) -> str:
        return "; ".join(GENRES[self.encoder.genres[at]].description for at in np.unique(genres))

    def _of_genre(self, trials: dict[str, np.ndarray], genre: str) -> np.ndarray:
        if genre == OTHER_GENRES:
            return trials["genres"] != self.encoder.genres.index(HOME_GENRES[self.language])
        return trials["genres"] == self.encoder.genres.index(genre)

    def _part(self, prefix: str) -> dict[str, np.ndarray]:
        return part(prefix, self.arrays)


def subject_vectors(registers: np.ndarray | None) -> TopicVectors | None:
    """Topic vectors less the axes of register, or two chatty texts would seem to share a subject. English only."""
    return None if registers is None else load_topics(MODELS).without(registers)


def calibration_path(language: str, folder: Path) -> Path:
    return folder / f"verifier-{language}.safetensors"


@cache
def load_shipped(language: str, folder: Path) -> Shipped:
    arrays = load_file(calibration_path(language, folder))
    return Shipped(language, load_encoder(language, folder), arrays, arrays["version"].tobytes().hex())
