"""The examples in the README and the manual. A page's blocks run in order, in a folder of their own.

A `text` block holds words that the command before it must print.
"""

import re
import shlex

import pytest
from documented_files import FILES

from penmark.cli.main import build_parser, main
from penmark.resources import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(python|sh|text)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# These need corpora, a cluster or a training, or never end. Their options are checked, and they are not run.
ONLY_PARSED = re.compile(r"^$|^(train|setup)|--corpora|--dask|--port|--no-browser|bert:")
# Added to a long command, so that it does the same work on a smaller scale.
SMALLER = {
    "study document-features": "--trees 1 --repeats 1",
    "study time-gap": "--pairs 12 --single 12 --methods encoder",
    "--method dfse": "--num 1",
}


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def provide(names, folder):
    for name in {name.rstrip("/") for name in names} & FILES.keys():
        if not (folder / name).exists():
            FILES[name](folder / name)


def run_command(line, folder):
    if not re.match(r"penmark\b", line):
        return
    words = shlex.split(line.partition(" > ")[0], comments=True)[1:]
    if ONLY_PARSED.search(command := " ".join(words)):
        build_parser().parse_args(words)
        return
    provide(words, folder)
    smaller = [word for long, options in SMALLER.items() if long in command for word in options.split()]
    assert main([*words, *smaller]) == 0, line


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_pages_examples_run(page, tmp_path, monkeypatch, capsys, shelf, sentence_model):
    monkeypatch.chdir(tmp_path)
    printed = ""
    for language, body in blocks(page):
        if language == "python":
            provide(re.findall(r'"([^"]+)"', body), tmp_path)
            exec(body, {})
        elif language == "sh":
            for line in body.replace("\\\n", " ").splitlines():
                run_command(line, tmp_path)
                printed = capsys.readouterr().out
        else:
            assert " ".join(body.split()) in " ".join(printed.split())


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings}
