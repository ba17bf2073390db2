"""LambdaG's CPU time and numbers beside the `lambdag` package's, on the same masked blog pairs, in one run."""

import argparse
import json
import subprocess
import time
from pathlib import Path

import numpy as np

from penmark.intake.corpus import read_corpus
from penmark.language.pos_masks import END, PosMasker
from penmark.verification.kneser_ney import log10_probabilities
from penmark.verification.lambdag import DISCOUNT, ORDER, Sentences, log_ratios
from penmark.verification.reference_sets import shipped_reference


def as_lines(symbols: np.ndarray) -> str:
    return "".join("\n" if symbol == END else f"{symbol} " for symbol in symbols.tolist())


def score(pairs: list[tuple[np.ndarray, np.ndarray]], reference: np.ndarray) -> list[float]:
    sentences = Sentences(reference)
    return [log_ratios(*pair, sentences, np.arange(len(sentences.ends)), seed=0).sum() for pair in pairs]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("python", type=Path, help="a Python 3.12 with the lambdag package")
    parser.add_argument("--pairs", type=int, default=10)
    args = parser.parse_args()
    records = read_corpus(args.corpora, "blogs-dev-pairs")[: args.pairs]
    shipped = shipped_reference("en")
    reference = shipped["symbols"][shipped["sentences"]]

    masker = PosMasker("en")
    masker.mask(["This loads the tagger."])
    started = time.process_time()
    masked = [masker.mask([record["a"], record["b"]]) for record in records]
    tagging = time.process_time() - started
    pairs = [(known.symbols, questioned.symbols) for known, questioned in masked]

    score(pairs[:1], reference)  # loads the compiled code
    started = time.process_time()
    scores = score(pairs, reference)
    ours = time.process_time() - started

    case = {"pairs": [list(map(as_lines, pair)) for pair in pairs], "reference": as_lines(reference)}
    command = [args.python, Path(__file__).with_name("lambdag_peer.py")]
    peer = json.loads(subprocess.check_output(command, input=json.dumps(case), text=True))
    logs = np.concatenate([log10_probabilities(*pair, ORDER, DISCOUNT) for pair in pairs])

    each = 1000 / len(pairs)
    print(f"Masked input: lambdag {peer['seconds'] * each:.0f} ms a pair, Penmark {ours * each:.1f} ms")
    print(f"Ratio {peer['seconds'] / ours:.0f}; tagging, which lambdag leaves to its user, {tagging * each:.1f} ms")
    gap = np.abs(logs - np.log10(peer["probabilities"])).max()
    print(f"Largest difference in log10 probability over {len(logs):,} tokens: {gap:.1e}")
    print(f"Correlation of scores, each with its own samples: {np.corrcoef(scores, peer['scores'])[0, 1]:.3f}")


if __name__ == "__main__":
    main()
