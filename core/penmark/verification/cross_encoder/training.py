"""From dated documents to model folders: train, test on held-out authors, calibrate, store."""

import hashlib
import json
import random
import time
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
import safetensors.numpy
import safetensors.torch
from scipy.special import expit

from penmark.errors import PenmarkError
from penmark.features.arrays import Arrays
from penmark.intake import Document
from penmark.intake.document import fingerprint
from penmark.jobs.folders import write_whole
from penmark.language.detect import UNDETERMINED, detect_language, language_name
from penmark.language.spans import run_on
from penmark.language.tokens import tokenize
from penmark.verification.cross_encoder.base import find_base
from penmark.verification.cross_encoder.calibration import WIDTHS, Calibration, calibrate
from penmark.verification.cross_encoder.fitting import CHECKPOINT, fit
from penmark.verification.cross_encoder.material import Material, draw_material
from penmark.verification.cross_encoder.network import CrossEncoder, TokenPair
from penmark.verification.cross_encoder.recipe import Recipe
from penmark.verification.cross_encoder.stored import CARD, FORMAT, TRIALS, WEIGHTS, TrainedModel, open_model, run_name
from penmark.verification.cross_encoder.windows import matched_windows, mean_log_odds
from penmark.verification.dated_pairs import KINDS, MIN_TOKENS, DatedPair, dated_works
from penmark.version import __version__

Item = TypeVar("Item")
Say = Callable[[str], None]
MOST_MODELS = 100
REPORT_SECONDS = 20.0


def train_models(
    documents: Sequence[Document],
    recipe: Recipe,
    out: Path,
    *,
    splits: int = 1,
    repeats: int = 1,
    cache: Path | None = None,
    say: Say = lambda message: None,
) -> list[TrainedModel]:
    """One model in `out`, or several beside it. Called again, it keeps those that are done and resumes the rest."""
    recipe.check()
    if min(splits, repeats) < 1 or splits * repeats > MOST_MODELS:
        raise PenmarkError(f"Train 1 to {MOST_MODELS} models, not {splits} splits of {repeats} repeats.")
    languages = [detect_language(document.text) for document in documents]
    language = max(sorted(set(languages) - {UNDETERMINED}), key=languages.count, default=UNDETERMINED)
    usable = [one for one, own in zip(documents, languages, strict=True) if own in (language, UNDETERMINED)]
    works = dated_works(usable)
    say(
        f"Using {len(works):,} of {len(documents):,} documents: those in {language_name(language)} with an author, "
        f"a date and {MIN_TOKENS} tokens."
    )
    materials = [draw_material(works, replace(recipe, seed=recipe.seed + split)) for split in range(splits)]
    base, files = find_base(recipe.base)
    recipe = recipe if files else replace(recipe, base=str(base.resolve()))
    texts = fingerprint(
        Document(work.id, "\n".join(one.text for one in work.paragraphs), work.author, str(work.year)) for work in works
    )
    models: list[TrainedModel] = []
    for split, repeat in product(range(splits), range(repeats)):
        own = replace(recipe, seed=recipe.seed + split, repeat=recipe.repeat + repeat)
        folder = Path(run_name(str(out), split, repeat)) if splits * repeats > 1 else out
        key = hashlib.sha256(json.dumps([texts, asdict(own)]).encode()).hexdigest()
        if not (folder / CARD).exists():
            say(f"Model {len(models) + 1} of {splits * repeats}: {folder}")
            network = CrossEncoder(base, own.layers, own.frozen, cache)
            card = {"format": FORMAT, "penmark": __version__, "language": language, "recipe": asdict(own)}
            card |= {"base_files": files, "base_sha256": network.base_sha256, "training_sha256": key}
            _train(network, materials[split], own, folder, card, say)
        models.append(open_model(folder))
        if models[-1].card["training_sha256"] != key:
            raise PenmarkError(f"{folder} holds another model. Delete it, or choose another name.")
    return models


class _Progress:
    """Says now and then how far a stage is, and how long it will take at the pace since its first step."""

    def __init__(self, stage: str, say: Say) -> None:
        self._stage, self._say = stage, say
        self._first: tuple[int, float] | None = None
        self._said_at = time.monotonic()
        self._losses: list[float] = []

    def __call__(self, done: int, total: int, loss: float | None = None) -> None:
        now = time.monotonic()
        self._first = self._first or (done, now)
        self._losses += [] if loss is None else [loss]
        if done > self._first[0] and (done == total or now - self._said_at >= REPORT_SECONDS):
            minutes = (total - done) * (now - self._first[1]) / (done - self._first[0]) / 60
            mean = f", loss {np.mean(self._losses):.3f}" if self._losses else ""
            self._say(f"{self._stage}: {done:,} of {total:,}{mean}, {minutes:,.1f} min left")
            self._said_at, self._losses = now, []

    def over(self, items: Sequence[Item]) -> Iterator[Item]:
        for done, item in enumerate(items, 1):
            yield item
            self(done, len(items))


def _train(
    network: CrossEncoder, material: Material, recipe: Recipe, folder: Path, card: dict[str, Any], say: Say
) -> None:
    def tokens(pair: DatedPair) -> TokenPair:
        return network.tokens(*(one.text for one in pair.paragraphs))

    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    pairs, key = material.pairs["train"], card["training_sha256"] + network.base_sha256
    same = [pair.same for pair in pairs]
    fit(network, lambda at: tokens(pairs[at]), same, recipe, folder / CHECKPOINT, key, _Progress("Training steps", say))

    parts: dict[str, dict[str, Any]] = {}
    for name, works in material.split._asdict().items():
        own = material.pairs[name]
        parts[name] = {"authors": sorted({work.author for work in works}), "documents": len(works)}
        parts[name]["pairs"] = dict(sorted(Counter(pair.kind for pair in own).items()))
        if name != "train":
            log_odds = network.log_odds(map(tokens, _Progress(f"Testing on {name} pairs", say).over(own)))
            parts[name]["results"] = _results(own, log_odds)
    trials = _calibrate(network, material.trials, _Progress("Calibration trials", say))
    years = [int(work.year) for work in material.split.dev + material.split.test]
    description = f"authors held out of this model's training, in documents of {min(years)} to {max(years)}"
    summaries = [one.summary for one in Calibration(trials, description).validations]
    weights = {name: one.detach() for name, one in network.trained_weights().items()}
    files = {WEIGHTS: safetensors.torch.save(weights), TRIALS: safetensors.numpy.save(trials)}
    card = card | {
        "description": description,
        "parts": parts,
        "validation": [asdict(summary) for summary in summaries],
        "sha256": {name: hashlib.sha256(data).hexdigest() for name, data in files.items()},
    }
    # The card comes last: a folder that has one is finished.
    for name, data in (files | {CARD: json.dumps(card, indent=1).encode()}).items():
        write_whole(folder / name, data)
    (folder / CHECKPOINT).unlink()


def _results(pairs: Sequence[DatedPair], log_odds: np.ndarray) -> dict[str, dict[str, float]]:
    """By kind, the accuracy and the paper's confidence: the softmax probability of the predicted class."""
    right, kinds = (log_odds > 0) == [pair.same for pair in pairs], np.array([pair.kind for pair in pairs])
    return {
        kind: {"accuracy": float(right[own].mean()), "confidence": float(expit(np.abs(log_odds[own])).mean())}
        for kind in KINDS
        if kind in kinds and (own := kinds == kind).any()
    }


def _calibrate(network: CrossEncoder, trials: Sequence[DatedPair], progress: _Progress) -> Arrays:
    """Each trial is scored as a case would be, on one pair of windows of each width."""
    chance = random.Random(0)
    scores, tokens, words = np.zeros((3, len(WIDTHS), len(trials)))
    for number, trial in enumerate(progress.over(trials)):
        texts = [run_on(one.text)[0] for one in trial.paragraphs]
        first, second = map(network.tokenizer.ids, texts)
        for row, width in enumerate(WIDTHS):
            windows = matched_windows(len(first), len(second), width)
            scores[row, number] = mean_log_odds(network, first, second, chance.sample(windows, min(len(windows), 1)))
            tokens[row, number] = min(len(first), len(second), width)
        words[:, number] = tokens[:, number] * tokenize(texts).word_counts.sum() / max(len(first) + len(second), 1)
    authors = np.unique([work.author for trial in trials for work in trial.works], return_inverse=True)[1]
    return calibrate(scores, authors.reshape(-1, 2), np.median(tokens, axis=1), np.median(words, axis=1))
