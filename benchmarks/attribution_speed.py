"""Time to fit and predict CCAT50 beside scikit-learn's usual recipe, both warm, in one run."""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.attribution_accuracy import halves, hits
from penmark import Attributor
from penmark.intake.corpus import read_corpus


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def usual_recipe() -> Pipeline:
    vectorizer = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), max_features=100_000, sublinear_tf=True)
    return make_pipeline(vectorizer, LinearSVC())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    folder = parser.parse_args().corpora
    known, questioned = halves(read_corpus(folder, "ccat50"), "split", "train")

    attributor = Attributor().fit(known)
    print(f"Penmark accuracy {hits(attributor.predict(questioned, outsider_prior=0), questioned).mean():.4f}")
    ours = median(seconds(lambda: Attributor().fit(known).predict(questioned)) for _ in range(3))

    peer = usual_recipe()

    def run_peer() -> None:
        peer.fit([text.text for text in known], [text.author for text in known])
        accuracy = peer.score([text.text for text in questioned], [text.author for text in questioned])
        print(f"scikit-learn accuracy {accuracy:.4f}")

    theirs = seconds(run_peer)
    print(f"fit and predict: Penmark {ours:.2f} s, scikit-learn {theirs:.1f} s, {theirs / ours:.1f} times faster")

    words = " ".join(text.text for text in questioned[:60]).split(" ")
    texts = [" ".join(words[first : first + 1000]) for first in range(0, 21_000, 1000)]

    def answer_and_explain(text: str) -> None:
        attributor.predict(text)
        attributor.explain(text)

    one = median(seconds(partial(answer_and_explain, text)) for text in texts)
    print(f"one more document of 1,000 words, with its explanation: {one:.3f} s")


if __name__ == "__main__":
    main()
