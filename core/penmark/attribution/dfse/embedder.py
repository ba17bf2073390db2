"""Texts to the 448 numbers of DFSE: the last hidden layers of three networks, side by side."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np
import torch

from penmark.attribution.dfse.lexicon import Lexicon, learn_lexicon
from penmark.attribution.dfse.networks import WIDTHS, Convolutional, Network, Recurrent, StyleNetwork
from penmark.attribution.dfse.pretrained import load_glove, locate_glove
from penmark.attribution.dfse.style import Selection, Stylistics, select_features
from penmark.attribution.dfse.texts import Split, Texts
from penmark.attribution.dfse.training import Course, Inputs, read, train
from penmark.attribution.dfse.vectors import fit_fasttext, fit_glove
from penmark.attribution.options import Training
from penmark.features.arrays import Arrays, from_text, nested, part, to_text
from penmark.features.ngrams import Vocabulary
from penmark.hardware import DEVICE
from penmark.jobs.context import Context

# The kernels' sums between all pairs of texts have to fit in memory.
MOST_TEXTS = 8000
COLUMNS = dict(zip(WIDTHS, (slice(*ends) for ends in pairwise(np.cumsum([0, *WIDTHS.values()]))), strict=True))
# Epochs are counted from the end of the steady ones.
COURSES = {
    "Style NN": Course(epochs=20, batch=64, patience=5),
    "LSTM": Course(epochs=4, batch=32, window=100),
    "CNN": Course(epochs=4, batch=32, window=240),
}
LOSSES = ("training", "set aside")


@dataclass(frozen=True)
class Embedder:
    """`glove` names the pretrained vectors, and is empty if they were fitted. `losses` are (epochs, `LOSSES`)."""

    stylistics: Stylistics
    lexicon: Lexicon
    networks: dict[str, Network]
    glove: str
    losses: dict[str, np.ndarray]

    def inputs(self, texts: Texts, table: np.ndarray | None = None) -> dict[str, Inputs]:
        """`table` saves measuring the stylistic features again."""
        sequences = self.lexicon.sequences(texts)
        table = self.stylistics.table(texts) if table is None else table
        return {"Style NN": table, "LSTM": sequences, "CNN": sequences}

    def embed(self, texts: Texts, table: np.ndarray | None = None) -> np.ndarray:
        return np.hstack([read(self.networks[name], given) for name, given in self.inputs(texts, table).items()])

    def to_arrays(self) -> Arrays:
        arrays = {"words": self.lexicon.vocabulary.keys, "length": np.array([self.lexicon.length])}
        for name, network in self.networks.items():
            arrays |= nested(name, {key: weights.cpu().numpy() for key, weights in network.state_dict().items()})
        arrays |= nested("stylistics", self.stylistics.to_arrays()) | nested("losses", self.losses)
        return arrays | {"glove": from_text(self.glove)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Embedder":
        lexicon = Lexicon(Vocabulary(1, arrays["words"]), int(arrays["length"][0]))
        features, words, authors = len(arrays["Style NN/centre"]), len(lexicon), len(arrays["CNN/output.bias"])
        built = StyleNetwork(features, authors), Recurrent(words, authors), Convolutional(words, authors)
        networks = {name: network.to(DEVICE) for name, network in zip(WIDTHS, built, strict=True)}
        for name, network in networks.items():
            network.load_state_dict({key: torch.tensor(weights) for key, weights in part(name, arrays).items()})
        stylistics = Stylistics.from_arrays(part("stylistics", arrays))
        return cls(stylistics, lexicon, networks, to_text(arrays["glove"]), part("losses", arrays))


def prepare_embedder(texts: Texts, split: Split, training: Training) -> tuple[Embedder, Selection]:
    """Features, word vectors and untrained networks. Nothing here learns from the texts set aside."""
    taught, progress, authors = texts.take(split.taught), training.progress, split.labels.max() + 1
    lexicon = learn_lexicon(taught)
    numbers, spellings = lexicon.numbers(taught), lexicon.spellings(taught)
    progress.report(0, "Learning word vectors")
    glove = (
        load_glove(locate_glove(training.glove), spellings)
        if training.glove
        else fit_glove(numbers, len(lexicon), training.seed)
    )
    fasttext = fit_fasttext(numbers, spellings, training.seed)
    progress.report(0.5, "Choosing stylistic features")
    selection = select_features(texts, split)
    with torch.random.fork_rng():
        torch.manual_seed(training.seed)
        style = StyleNetwork(selection.table.shape[1], authors)
        lstm, cnn = Recurrent(len(lexicon), authors), Convolutional(len(lexicon), authors)
    style.standardise_by(selection.table[split.taught])
    lstm.start_from(glove)
    cnn.start_from(fasttext)
    networks = {name: network.to(DEVICE) for name, network in zip(WIDTHS, (style, lstm, cnn), strict=True)}
    return Embedder(selection.chosen, lexicon, networks, training.glove or "", {}), selection


def fit_embedder(texts: Texts, split: Split, training: Training) -> tuple[Embedder, Selection]:
    embedder, selection = prepare_embedder(texts, split, replace(training, progress=training.progress.part(0, 0.3)))
    stages = pairwise(np.linspace(0.3, 1, len(WIDTHS) + 1))
    for (name, given), stage in zip(embedder.inputs(texts, selection.table).items(), stages, strict=True):
        own = replace(training, progress=training.progress.part(*stage))
        embedder.losses[name] = train_network(name, embedder.networks[name], given, split, own)
    return embedder, selection


def train_network(name: str, network: Network, inputs: Inputs, split: Split, training: Training) -> np.ndarray:
    course = replace(COURSES[name], epochs=training.num + COURSES[name].epochs)
    tell = partial(_tell, training.progress, name, course.epochs)
    with torch.random.fork_rng():
        torch.manual_seed(training.seed)
        return train(network, inputs, split, course, training.num, np.random.default_rng(training.seed), tell)


def _tell(progress: Context, name: str, epochs: int, epoch: int, *losses: float) -> None:
    progress.report(epoch / epochs, f"Training the {name}: epoch {epoch} of {epochs}")
    for kind, loss in zip(LOSSES, losses, strict=True):
        progress.record(f"{name}, {kind}", epoch, loss)
