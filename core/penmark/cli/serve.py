"""Opening the dashboard."""

import argparse

from penmark.resources import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the dashboard's port (default: 8501, or the next that is free)")
    parser.add_argument("--no-browser", action="store_true", help="serve the dashboard without opening a browser")


def run(args: argparse.Namespace) -> int:
    from streamlit import net_util
    from streamlit.runtime.pages_manager import PagesManager
    from streamlit.web.cli import main

    from penmark.jobs.folders import wipe_abandoned

    wipe_abandoned()
    # When a page from another site knocks, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # Otherwise a deep link on a fresh server would skip app.py, and show a bare list of files for a menu.
    PagesManager.uses_pages_directory = False
    # These outrank STREAMLIT_* variables, which outrank the settings file beside app.py.
    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    options += [f"--server.port={args.port}"] if args.port else []
    options += ["--server.headless=true"] if args.no_browser else []
    main(["run", str(ROOT / "app.py"), *options], standalone_mode=False)
    return 0
