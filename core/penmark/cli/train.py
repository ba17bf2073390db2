"""Rebuilding a shipped model from its corpora."""

import argparse
from pathlib import Path
from pkgutil import resolve_name

# Each is a function of (corpora folder, output folder), imported only when it runs.
TRAINERS = {
    "detector": "segmentation.training:build_detector",
    "forest-kmeans": "segmentation.forest_kmeans:train",
    "encoder": "verification.training:build_encoders",
    "verifier": "verification.training:build_verifiers",
    "references": "verification.reference_sets:build",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", choices=TRAINERS, help="what to train")
    parser.add_argument("--corpora", type=Path, required=True, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--out", type=Path, default=Path("models"), help="where to write it (default: models)")


def run(args: argparse.Namespace) -> int:
    args.out.mkdir(parents=True, exist_ok=True)
    resolve_name(f"penmark.{TRAINERS[args.name]}")(args.corpora, args.out)
    return 0
