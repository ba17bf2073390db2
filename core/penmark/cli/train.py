"""Fine-tuning the paper's BERT verifier on dated documents, and rebuilding a shipped model from its corpora."""

import argparse
import sys
from collections.abc import Iterator, Sequence
from dataclasses import fields
from pathlib import Path
from pkgutil import resolve_name

from penmark.cli.inputs import read_reporting
from penmark.cli.output import print_json, print_table, printable
from penmark.errors import PenmarkError
from penmark.intake.corpus import read_corpus
from penmark.verification.cross_encoder.recipe import Recipe
from penmark.verification.cross_encoder.stored import FOLDER_VARIABLE, PREFIX, TrainedModel, models_folder

# Each is a function of (corpora folder, output folder), imported only when it runs.
TRAINERS = {
    "detector": "segmentation.training:build_detector",
    "forest-kmeans": "segmentation.forest_kmeans:train",
    "encoder": "verification.training:build_encoders",
    "bert-encoder": "verification.bert.training:build",
    "verifier": "verification.training:build_verifiers",
    "references": "verification.reference_sets:build",
}
_RECIPE_OPTIONS = {
    "base": (str, "the BERT to start from: a name on huggingface.co, or a folder"),
    "pairs": (int, "training pairs; the dev and test pairs follow in the paper's proportions"),
    "far_years": (float, "the gap past which two documents are far apart"),
    "trials": (int, "pairs by held-out authors to calibrate on"),
    "layers": (int, "keep only this many of the lowest layers"),
    "frozen": (int, "leave this many of the lowest layers, and the embeddings, untrained"),
    "epochs": (int, "passes over the pairs"),
    "learning_rate": (float, "the peak learning rate"),
    "batch": (int, "pairs a step"),
    "seed": (int, "the seed of the first split"),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    _add_folders(parser, None)
    models = parser.add_subparsers(title="what to train", metavar="NAME", dest="model", required=True)
    summary = "fine-tune a BERT cross-encoder on dated documents, as a verification method of your own"
    _add_bert_arguments(models.add_parser("bert", help=summary, description=summary))
    for name in TRAINERS:
        _add_folders(models.add_parser(name, help="rebuild this shipped model"), argparse.SUPPRESS)


def run(args: argparse.Namespace) -> int:
    if args.model == "bert":
        return _train_bert(args)
    if not args.corpora:
        raise PenmarkError("Give --corpora, the folder of NAME.jsonl.gz files.")
    out = args.out or Path("models")
    out.mkdir(parents=True, exist_ok=True)
    resolve_name(f"penmark.{TRAINERS[args.model]}")(args.corpora, out)
    return 0


def _add_folders(parser: argparse.ArgumentParser, default: str | None, usual: str = "models") -> None:
    """They may stand before or after NAME."""
    parser.add_argument("--corpora", type=Path, default=default, help="the folder of NAME.jsonl.gz files")
    parser.add_argument("--out", type=Path, default=default, help=f"where to write it (default: {usual})")


def _add_bert_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="files, zips or folders of dated documents")
    parser.add_argument("--corpus", help="a corpus in --corpora to train on, such as aozora-train")
    _add_folders(parser, argparse.SUPPRESS, f"--name in your models folder, which {FOLDER_VARIABLE} sets")
    parser.add_argument("--name", default="trained", help=f"the method is then {PREFIX}NAME (default: trained)")
    for name, (kind, summary) in _RECIPE_OPTIONS.items():
        default = getattr(Recipe, name)
        summary += f" (default: {'all' if default is None else default})"
        parser.add_argument(f"--{name.replace('_', '-')}", type=kind, default=default, help=summary)
    parser.add_argument(
        "--no-same-document", dest="same_document", action="store_false", help="pair different documents only"
    )
    parser.add_argument(
        "--shares",
        type=int,
        nargs=3,
        default=Recipe.shares,
        metavar=("TRAIN", "DEV", "TEST"),
        help="how the authors are divided (default: 356 22 34)",
    )
    parser.add_argument("--splits", type=int, default=1, help="divisions of the authors (default: 1; the paper: 3)")
    parser.add_argument("--repeats", type=int, default=1, help="models for each split (default: 1; the paper: 5)")
    parser.add_argument("--cache", type=Path, help="keep the frozen layers' output here, about 1 MB a pair, for reuse")
    parser.add_argument("--json", action="store_true", help="print each model's card on a line")


def _train_bert(args: argparse.Namespace) -> int:
    if not (args.paths or args.corpus) or bool(args.corpus) != bool(args.corpora):
        raise PenmarkError("Give PATHs of dated documents, or --corpus NAME with --corpora FOLDER.")
    if not args.name.replace("-", "").replace("_", "").isalnum():
        raise PenmarkError(f"A model's name may hold letters, digits, - and _, unlike {args.name!r}.")
    recipe = Recipe(**{field.name: getattr(args, field.name) for field in fields(Recipe) if field.name in args})
    recipe.check()
    batch = read_reporting(args.paths)
    if batch.failures and not batch.documents:
        return 2

    from penmark.verification.cross_encoder.training import train_models
    from penmark.verification.dated_pairs import dated_documents

    documents = [*batch.documents, *dated_documents(read_corpus(args.corpora, args.corpus) if args.corpus else ())]
    out = args.out or models_folder() / args.name
    try:
        models = train_models(
            documents, recipe, out, splits=args.splits, repeats=args.repeats, cache=args.cache, say=_say
        )
    except KeyboardInterrupt:
        _say("Stopped. Give the same command again to resume.")
        return 130
    for model in models:
        method = PREFIX + (str(model.folder) if args.out else model.folder.name)
        if args.json:
            print_json({"method": method, "folder": str(model.folder), "version": model.version, **model.card})
        else:
            print(printable(f"Trained. Use it with `penmark verify --method {method}`."))
    if not args.json:
        print_table(["Authors", "Kind of pair", "Pairs", "Accuracy", "Confidence"], _pooled(models))
    return 2 if batch.failures else 0


def _say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def _pooled(models: Sequence[TrainedModel]) -> Iterator[list[str]]:
    """As in the paper, the figures are over the predictions of all the models."""
    for name in ("dev", "test"):
        parts = [model.card["parts"][name] for model in models]
        cells = [(kind, part["pairs"][kind], own) for part in parts for kind, own in part["results"].items()]
        for kind in dict.fromkeys([kind for kind, _, _ in cells] + ["all"] * bool(cells)):
            chosen = [(count, own) for one, count, own in cells if kind in (one, "all")]
            total = sum(count for count, _ in chosen)
            means = (sum(count * own[key] for count, own in chosen) / total for key in ("accuracy", "confidence"))
            yield [name, kind, f"{total:,}", *(f"{mean:.3f}" for mean in means)]
