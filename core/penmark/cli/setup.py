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
    from penmark.verification.methods import METHODS

    print("Fetching the English tagger and the sentence model…", file=sys.stderr)
    fetch_english_model()
    fetch_sentence_model()
    print("Compiling the counting loops for this machine…", file=sys.stderr)
    known, questioned = demo_case()
    Attributor().fit(known).explain(questioned[0])
    for method in METHODS:
        Verifier(method).explain(known[0].text[:2000], questioned[0].text[:2000])
    Segmenter().segment(questioned[0])
    print("Penmark is ready, and needs no network.", file=sys.stderr)
    return 0
