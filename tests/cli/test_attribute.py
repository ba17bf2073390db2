import json
import subprocess
import sys

import pytest

from penmark.cli.main import main


@pytest.fixture
def letters(tmp_path, unseen):
    paths = [tmp_path / f"{document.author}.txt" for document in unseen]
    for path, document in zip(paths, unseen, strict=True):
        path.write_text(document.text, encoding="utf-8")
    return list(map(str, paths))


def lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def test_json_lines_come_in_input_order(known_folder, letters, unseen, capsys):
    assert main(["attribute", "--known", str(known_folder), "--closed-set", "--json", *letters]) == 0
    results = lines(capsys)
    assert [(line["id"], line["author"]) for line in results] == list(
        zip(letters, (one.author for one in unseen), strict=True)
    )
    assert sum(entry["probability"] for entry in results[0]["ranking"]) == pytest.approx(1)


def test_a_saved_model_explains_and_validates(known_folder, letters, tmp_path, capsys):
    model = str(tmp_path / "model")
    main(["attribute", "--known", str(known_folder), "--save", model, "--explain", "--validate", letters[0]])
    assert "held-out trials" in capsys.readouterr().out
    main(["attribute", "--model", model, "--explain", "--validate", "--json", letters[0]])
    (line,) = lines(capsys)
    assert line["explanation"]["score"] == pytest.approx(line["ranking"][0]["score"], abs=1e-4)
    assert len(line["validation"]["confusion"]) == 4


def test_an_unreadable_file_is_named_and_the_rest_are_answered(known_folder, letters, capsys):
    assert main(["attribute", "--known", str(known_folder), "--json", "missing.txt", letters[0]]) == 2
    output = capsys.readouterr()
    assert (len(output.out.splitlines()), len(output.err.splitlines())) == (1, 1)
    assert "missing.txt" in output.err


def test_help_loads_nothing_heavy():
    code = "import sys; from penmark.cli.main import build_parser; build_parser(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "numba", "streamlit", "pandas", "torch"} & set(loaded)


def test_the_solver_can_be_chosen_and_the_ranking_cut_short(known_folder, letters, capsys):
    assert (
        main(["attribute", "--known", str(known_folder), "--solver", "large", "--top", "2", "--json", letters[0]]) == 0
    )
    (line,) = lines(capsys)
    assert (line["model"]["solver"], len(line["ranking"]), line["ranking"][0]["author"]) == ("large", 2, "jefferson")
