"""AUC of LambdaG's and Impostors' raw scores with the shipped references, and CPU time a pair."""

import argparse
import time
from pathlib import Path

from sklearn.metrics import roc_auc_score

from penmark.intake.corpus import read_corpus
from penmark.verification.comparer import Pair
from penmark.verification.impostors import Impostors
from penmark.verification.lambdag import LambdaG


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--pairs", type=int, default=300)
    args = parser.parse_args()
    for name, language in (("blogs-dev-pairs", "en"), ("aozora-dev-pairs", "ja")):
        *records, warm_up = read_corpus(args.corpora, name)
        records = records[: args.pairs]
        pairs = [Pair((record["a"],), record["b"]) for record in records]
        for comparer in (LambdaG(language), Impostors(language)):
            comparer.scores([Pair((warm_up["a"],), warm_up["b"])])
            started = time.process_time()
            scores = comparer.scores(pairs)
            each = 1000 * (time.process_time() - started) / len(pairs)
            auc = roc_auc_score([record["same"] for record in records], scores)
            print(f"{name} {type(comparer).__name__}: AUC {auc:.3f}, {each:.1f} ms a pair")


if __name__ == "__main__":
    main()
