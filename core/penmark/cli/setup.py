"""Doing ahead what would slow the first analysis."""

import argparse
import sys


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> int:
    from penmark import Attributor
    from penmark.attribution.demo import demo_case

    print("Compiling the counting loops for this machine…", file=sys.stderr)
    known, questioned = demo_case()
    Attributor().fit(known).explain(questioned[0])
    print("Penmark is ready, and needs no network.", file=sys.stderr)
    return 0
