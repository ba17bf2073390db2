import json

from writers import digest

from penmark.cli.main import main


def test_two_files_give_a_ratio_with_its_validation(known_folder, unseen, tmp_path, capsys):
    (tmp_path / "letter.txt").write_text(unseen[0].text, encoding="utf-8")
    arguments = ["verify", str(known_folder / "jefferson"), str(tmp_path / "letter.txt"), "--dates", "1801", "1804"]
    assert main([*arguments, "--json"]) == 0
    line = json.loads(capsys.readouterr().out)
    assert (len(line["known_sha256"]), round(line["years_apart"])) == (6, 3)
    assert main([*arguments, "--explain"]) == 0
    assert line["validation"]["statement"] in capsys.readouterr().out


def test_a_known_side_of_several_authors_is_refused(known_folder, capsys):
    assert main(["verify", str(known_folder), str(known_folder / "grant")]) == 2
    assert "one person" in capsys.readouterr().err


def test_pairs_come_back_in_order_and_a_bad_line_is_named(known_folder, tmp_path, capsys):
    texts = [digest("polk", number).text for number in range(3)]
    pairs = [{"id": "many", "a": texts[:2], "b": texts[2]}, {"id": 7, "a": texts[0], "b": ""}, {"a": 1}]
    (tmp_path / "pairs.jsonl").write_text("\n".join(map(json.dumps, pairs)), encoding="utf-8")
    assert main(["verify", "--pairs", str(tmp_path / "pairs.jsonl"), "--reference", str(known_folder), "--json"]) == 2
    output = capsys.readouterr()
    many, empty = map(json.loads, output.out.splitlines())
    assert (many["id"], many["validation"]["authors"]) == ("many", 4)
    assert (empty["id"], empty["log10_lr"]) == ("7", None)
    assert "pairs.jsonl:3" in output.err
