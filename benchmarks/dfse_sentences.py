"""How often DFSE's quick sentence labels are those that the sentence transformer would lead to."""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from penmark.attribution.dfse import sentences
from penmark.intake.corpus import read_corpus


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    args = parser.parse_args()
    for name in ("ccat50", "imdb62"):
        texts = [record["text"] for record in read_corpus(args.corpora, name) if record["split"] == "train"]
        drawn = random.Random(0).sample(texts, 1000)
        taught, unseen = drawn[:500], [random.Random(0).choice(sentences.sentences_of(text)) for text in drawn[500:]]
        sample, labels = sentences.cluster_sample(taught)
        full = LogisticRegression().fit(sentences.embed(sample), labels)
        quick = sentences.cluster_labels(unseen, sentences.learn_clusters(taught))
        given = full.predict(sentences.embed(unseen))
        print(f"{name}: agreement {np.mean(quick == given):.1%}; the larger cluster has {1 - given.mean():.1%}")


if __name__ == "__main__":
    main()
