"""Opening the dashboard."""

import argparse
from contextlib import suppress

from penmark.resources import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the dashboard's port (default: 8501, or the next that is free)")
    parser.add_argument("--no-browser", action="store_true", help="serve the dashboard without opening a browser")


def run(args: argparse.Namespace) -> int:
    from click import Abort
    from streamlit.web.cli import main

    # These outrank STREAMLIT_* variables, which outrank the settings file beside app.py.
    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    options += [f"--server.port={args.port}"] if args.port else []
    options += ["--server.headless=true"] if args.no_browser else []
    with suppress(Abort):  # Ctrl-C
        main(["run", str(ROOT / "app.py"), *options], standalone_mode=False)
    return 0
