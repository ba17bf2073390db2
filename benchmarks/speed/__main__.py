"""Prints two Markdown tables. Times are by the clock, so run it on a quiet machine, after `penmark setup`."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from benchmarks.dashboard import chromium
from benchmarks.speed import targets
from benchmarks.speed.measuring import Cost, beside, print_header, print_row
from benchmarks.speed.ways import dashboard, in_python, on_the_command_line
from benchmarks.speed.workloads import LANGUAGES, USUAL_SIZES, Workloads

WAYS = ("python", "command", "page")
MOST_TIMES_SLOWER = 12


def main() -> None:
    parts = [*targets.PARTS, *USUAL_SIZES]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder with blogs-dev.jsonl.gz and aozora-train.jsonl.gz")
    parser.add_argument("--only", nargs="+", choices=parts, default=parts, help="the parts to run")
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=WAYS, help="for the table of features")
    parser.add_argument("--languages", nargs="+", choices=LANGUAGES, default=list(LANGUAGES), help="for the same")
    args = parser.parse_args()
    with TemporaryDirectory() as folder, chromium() as browser:
        os.environ["PENMARK_CASES"] = str(Path(folder, "cases"))
        if chosen := [part for name, part in targets.PARTS.items() if name in args.only]:
            print_header("Work", "Seconds", "Target", "Peak MB")
            for part in chosen:
                for work, cost, target in part(browser, Workloads(args.corpora, Path(folder), "en")):
                    print_row(work, f"{cost.seconds:.2f}", beside(cost.seconds, target), f"{cost.megabytes:,.0f}")
        if features := [feature for feature in USUAL_SIZES if feature in args.only]:
            print_header("Feature", "Way", "Language", "Usual, s", "Ten times, s", "Ratio", "Target", "Peak MB")
            sources = [Workloads(args.corpora, Path(folder), language) for language in args.languages]
            for feature in features:
                for way in args.ways:
                    _print_rows(feature, way, args.languages, _costs(browser, feature, way, sources))
            print("\nUsual sizes.", *(f"{name.capitalize()}: {USUAL_SIZES[name]}." for name in features))


def _costs(browser: Browser, feature: str, way: str, sources: Sequence[Workloads]) -> list[Cost]:
    """For each language, the usual size and then ten times that. Python and the page are warmed first."""
    if way == "command":
        return [on_the_command_line(feature, source.files(feature, times)) for source in sources for times in (1, 10)]
    workloads = [source.files(feature, times) for source in sources for times in (1, 1, 10)]
    if way == "python":
        costs = in_python(feature, workloads)
    else:
        with dashboard(browser) as open_:
            costs = [open_.run(feature, files) for files in workloads]
    return [cost for at, cost in enumerate(costs) if at % 3]


def _print_rows(feature: str, way: str, languages: Sequence[str], costs: Sequence[Cost]) -> None:
    for language, usual, large in zip(languages, costs[::2], costs[1::2], strict=True):
        ratio = large.seconds / usual.seconds
        figures = f"{usual.seconds:.2f}", f"{large.seconds:.2f}", f"{ratio:.1f}", beside(ratio, MOST_TIMES_SLOWER)
        print_row(feature, way, LANGUAGES[language], *figures, f"{usual.megabytes:,.0f} / {large.megabytes:,.0f}")


if __name__ == "__main__":
    main()
