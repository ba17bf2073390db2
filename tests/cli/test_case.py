import json

import pytest
from casework import REPLY

from penmark.cli.main import main


@pytest.fixture
def case_command(shelf, capsys):
    def run(*arguments, status=0):
        assert main(["case", *map(str, arguments)]) == status
        out, err = capsys.readouterr()
        return [json.loads(line) for line in out.splitlines()] if "--json" in arguments else (out + err).strip()

    return run


def test_a_case_from_creation_to_deletion(case_command, tmp_path):
    (tmp_path / "keys.eml").write_bytes(REPLY)
    case_id = case_command("create", "Keys")
    assert "gone.txt" in case_command("add", "Keys", tmp_path / "keys.eml", tmp_path / "gone.txt", status=2)
    (document,) = case_command("show", case_id, "--json")
    assert (document["author"], document["role"], len(document["left_out"])) == ("Ann Lee", "known", 1)
    case_command("rename", case_id, "The keys")
    last_hash = case_command("log", case_id, "--json")[-1]["hash"]

    case_command("report", case_id, tmp_path / "out")
    assert last_hash in (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert (tmp_path / "out/report.pdf").read_bytes().startswith(b"%PDF")

    case_command("export", case_id, tmp_path / "keys.penmark")
    assert "already" in case_command("export", case_id, tmp_path / "keys.eml", status=2)
    assert "--yes" in case_command("delete", case_id, status=2)
    case_command("delete", case_id, "--yes")
    assert case_command("list", "--json") == []
    case_command("import", tmp_path / "keys.penmark")
    assert [check["ok"] for check in case_command("verify", "The keys", "--hash", last_hash, "--json")] == [True] * 3
    assert "FAILED" in case_command("verify", "The keys", "--hash", "0" * 64, status=1)


def test_an_unknown_or_ambiguous_name_is_refused(case_command):
    assert "no case" in case_command("verify", "../elsewhere", status=2)
    ids = [case_command("create", "Twin") for _ in range(2)]
    assert all(case_id in case_command("show", "Twin", status=2) for case_id in ids)
