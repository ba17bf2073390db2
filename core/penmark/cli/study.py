"""Running a study, on a research corpus or on one's own documents."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from penmark.cli.output import print_json, print_progress, printable
from penmark.errors import PenmarkError
from penmark.studies.registry import STUDIES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    names = parser.add_subparsers(title="studies", metavar="NAME", dest="study", required=True)
    for name, study in STUDIES.items():
        one = names.add_parser(name, help=study.title, description=study.title)
        one.add_argument("paths", nargs="*", type=Path, metavar="PATH", help=study.source.own_files)
        one.add_argument("--corpus", choices=study.source.corpora, help="a research corpus, in place of PATH")
        one.add_argument("--corpora", type=Path, help="the folder of NAME.jsonl.gz files, for --corpus")
        one.add_argument("--out", type=Path, help="a folder for the result and checkpoints; run again to resume")
        one.add_argument("--json", action="store_true", help="print the whole result as one JSON object")
        one.add_argument("--dask", metavar="ADDRESS", help="send the work, texts included, to this Dask scheduler")
        for option in study.options:
            summary = f"{option.help} (default: {option.default})" if option.allowed else option.help
            one.add_argument(f"--{option.name}", type=type(option.default), default=option.default, help=summary)


def run(args: argparse.Namespace) -> int:
    from penmark.jobs.cluster import on_cluster
    from penmark.jobs.context import Context
    from penmark.jobs.folders import working_folder
    from penmark.studies.results import OWN, save_result
    from penmark.studies.running import run_study, source_of

    if bool(args.paths) == bool(args.corpus) or bool(args.corpus) != bool(args.corpora):
        raise PenmarkError("give either PATH..., or --corpus with --corpora")
    options = STUDIES[args.study].settings(vars(args))
    source = source_of(args.study)
    if args.corpus:
        records = source.from_corpus(args.corpora, args.corpus, options)
    else:
        records = [record for path in args.paths for record in source.from_path(path)]
    try:
        with working_folder(args.out) as folder:
            local = Context(folder, print_progress)
            with on_cluster(local, args.dask) if args.dask else nullcontext(local) as context:
                result = run_study(context, args.study, records, args.corpus or OWN, options)
    except KeyboardInterrupt:
        print(f"penmark: stopped{'; the same command resumes' if args.out else ''}", file=sys.stderr)
        return 130
    print(f"Wrote {save_result(result, args.out or Path())}", file=sys.stderr)
    if args.json:
        print_json(result)
    else:
        print("\n".join(map(printable, result["statements"])))
    return 0
