"""The `lambdag` package's side of lambdag_speed.py, run by a Python that has it: JSON in, JSON out.

Texts come masked, a sentence a line.
"""

import json
import sys
import time


def main() -> None:
    from lambdag import LambdaGMethod
    from lambdag.language_models import KneserNeyLanguageModel

    case = json.load(sys.stdin)
    method = LambdaGMethod(
        "tokens", 10, "kneser_ney", lowercasing=False, sentenize=True, num_references=30, random_seed=0
    )
    problems = [(known, "known", questioned, "questioned") for known, questioned in case["pairs"]]
    started = time.process_time()
    scores = method.lambdag(problems, {"others": [case["reference"]]})
    seconds = time.process_time() - started

    probabilities = []
    for known, questioned in case["pairs"]:
        model = KneserNeyLanguageModel(10, 0.75)
        for line in known.splitlines():
            model.fit(line.split())
        probabilities += [p for line in questioned.splitlines() for p in model.probabilities(line.split())]
    json.dump({"seconds": seconds, "scores": scores.tolist(), "probabilities": probabilities}, sys.stdout)


if __name__ == "__main__":
    main()
