"""Doing ahead what would slow the first analysis."""

import argparse
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    from penmark import Attributor, Segmenter, Verifier
    from penmark.attribution.demo import demo_case
    from penmark.attribution.dfse.sentences import fetch_sentence_model
    from penmark.language.tagging import fetch_english_model
    from penmark.verification.bert.base import fetch_base
    from penmark.verification.demo import demo_pairs
    from penmark.verification.methods import METHODS

    print("Fetching the English tagger, the sentence model and multilingual BERT (800 MB in all)…", file=sys.stderr)
    fetch_english_model()
    fetch_sentence_model()
    fetch_base()
    print("Compiling the counting loops for this machine…", file=sys.stderr)
    known, questioned = demo_case()
    Attributor().fit(known).explain(questioned[0])
    for method in METHODS:
        verifier = Verifier(method)
        for pair in demo_pairs().values():
            if verifier.verify(*pair).reason is None:
                verifier.explain(*pair)
    Segmenter().segment(questioned[0])
    print("Penmark is ready, and needs no network.", file=sys.stderr)
    return 0
