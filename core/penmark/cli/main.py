"""The `penmark` command: parses the line and hands it to one subcommand."""

import argparse
import atexit
import gc
import io
import sys
from collections.abc import Sequence
from contextlib import nullcontext

from penmark.cli import attribute, case, read, segment, serve, setup, study, train, verify
from penmark.cli.output import ticking
from penmark.errors import PenmarkError
from penmark.version import __version__

COMMANDS = {
    "attribute": (attribute, "name the likely author of each questioned document"),
    "segment": (segment, "show where the writer changes inside each document"),
    "verify": (verify, "give the likelihood ratio that one person wrote both texts"),
    "case": (case, "keep evidence in a case, check its log, and write its report"),
    "study": (study, "run a published experiment, on a corpus or on your own documents"),
    "train": (train, "fine-tune a BERT verifier, or rebuild a shipped model"),
    "setup": (setup, "prepare this machine for quick, offline use"),
    "read": (read, "show the text that would be analysed"),
}
_WITHOUT_PROGRESS = (segment.run, verify.run, case.run, read.run)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="penmark", description="Forensic authorship analysis. With no command, opens the dashboard."
    )
    parser.add_argument("--version", action="version", version=f"penmark {__version__}")
    serve.add_arguments(parser)
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, (module, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        # The collector would spend up to a second on the libraries' objects, as they load and again at exit.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    args = build_parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a terminal may lack the evidence's script
    try:
        with ticking() if args.run in _WITHOUT_PROGRESS else nullcontext():
            return args.run(args)
    except PenmarkError as error:
        print(f"penmark: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # as under `penmark … | head`
        sys.stdout = io.StringIO()
        return 1
    except OSError as error:
        print(f"penmark: {error.filename}: {error.strerror}", file=sys.stderr)
        return 2
