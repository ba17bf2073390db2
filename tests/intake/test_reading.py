import gzip
import json
import subprocess
import sys

import pytest
from intake.builders import docx_of, only_cause, zip_of

from penmark.intake import limits, read_bytes, read_paths


@pytest.mark.parametrize(
    "authors",
    [
        {"Ann/a.txt": "Ann", "Bo/b.txt": "Bo", "notes.txt": None},
        {"Ann/2020/a.txt": "Ann", "Ann/drafts/b.txt": "Ann", "Bo/b.txt": "Bo"},
        {"case/known/Ann/a.txt": "Ann", "case/known/Bo/b.txt": "Bo", "case/known/notes.txt": None},
        {"known/Ann/2020/a.txt": "Ann", "known/Ann/2021/b.txt": "Ann"},
        {"known/Ann/a.txt": "Ann", "known/Ann/drafts/b.txt": "Ann"},
        {"1498/a.txt": "1498", "1999/b.txt": "1999"},
        {"cards/000035/files/a.txt": None, "cards/000879/files/b.txt": None},
    ],
)
def test_authors_come_from_folders_in_zips_and_on_disk(authors, tmp_path):
    for name in authors:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(name)
    for batch in (read_paths([tmp_path]), read_bytes("all.zip", zip_of({name: name for name in authors}))):
        assert [(document.text, document.author) for document in batch.documents] == list(authors.items())


def test_a_folder_names_its_files_and_a_file_given_directly_has_no_author(tmp_path):
    (tmp_path / "Ann").mkdir()
    (tmp_path / "Ann/a.txt").write_text("Words.")
    (tmp_path / "Ann/loop").symlink_to(tmp_path / "Ann")
    batch = read_paths([tmp_path / "Ann/a.txt", tmp_path / "Ann"])
    assert [document.author for document in batch.documents] == [None, "Ann"]


def test_nested_zips_stand_for_folders_and_a_records_own_author_wins():
    members = {"Ann.zip": zip_of({"a.txt": "A."}), "Bo\\t.csv": "author,text\nCy,B.\n,C.", "Bo/._t.csv": "x"}
    batch = read_bytes("all.zip", zip_of(members))
    assert [(document.id, document.author) for document in batch.documents] == [
        ("all.zip/Ann.zip/a.txt", "Ann"),
        ("all.zip/Bo/t.csv:2", "Cy"),
        ("all.zip/Bo/t.csv:3", "Bo"),
    ]


@pytest.mark.parametrize(("name", "encoding"), [("山田", "cp932"), ("Jördis", "cp850"), ("Zoë", "utf-8")])
def test_zip_names_without_the_unicode_flag(name, encoding):
    stand_in = "Q" * len(name.encode(encoding))
    data = zip_of({f"{stand_in}/a.txt": "Words."}).replace(stand_in.encode(), name.encode(encoding))
    assert read_bytes("all.zip", data).documents[0].author == name


def test_one_bad_file_does_not_stop_the_rest_or_change_their_authors():
    members = {"Ann/essays/a.txt": "A.", "Ann/letters/b.txt": "B.", "Bo/c.txt": ""}
    batch = read_bytes("all.zip", zip_of(members))
    assert [document.author for document in batch.documents] == ["Ann", "Ann"]
    assert [str(failure) for failure in batch.failures] == ["all.zip/Bo/c.txt: empty file"]


def test_missing_files_and_empty_folders_are_named(tmp_path):
    causes = [failure.cause for failure in read_paths([tmp_path / "gone.txt", tmp_path]).failures]
    assert causes == ["No such file or directory", "empty folder"]


@pytest.mark.parametrize(
    ("limit", "value", "name", "data"),
    [
        ("FILE_BYTES", 1_000, "a.txt", b"a " * 501),
        ("FILE_BYTES", 1_000, "a.txt.gz", gzip.compress(b"a " * 5_000)),
        ("UNPACKED_BYTES", 1_000, "a.zip", zip_of({"a.txt": "a" * 600, "b.txt": "b" * 600})),
        ("OFFICE_XML_BYTES", 1_000, "a.docx", docx_of(["Words."])),
        ("NESTING", 1, "a.zip", zip_of({"b.zip": zip_of({"c.txt": "Words."})})),
        ("DOCUMENT_CHARACTERS", 5, "a.txt", b"Too many words."),
        ("DOCUMENTS", 2, "a.jsonl", b'{"text": "a"}\n' * 3),
        ("DOCUMENTS", 2, "a.zip", zip_of(dict.fromkeys("abc", "Words."))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(limit, value, name, data, monkeypatch):
    monkeypatch.setattr(limits, limit, value)
    assert "over the limit" in only_cause(name, data)


def test_importing_loads_no_format_library():
    heavy = "{'chardet', 'docx', 'lxml', 'markdown_it', 'olefile', 'openpyxl', 'pandas', 'pypdfium2', 'spellchecker'}"
    script = f"import sys, penmark.intake; print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_the_read_command_prints_what_loaded_and_names_what_did_not(tmp_path):
    text = "The ferry was late again, and so we sat in the rain."
    (tmp_path / "a.txt").write_text(text)
    command = [sys.executable, "-m", "penmark", "read", "gone.txt", "a.txt", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert json.loads(done.stdout) == {
        "id": "a.txt",
        "author": None,
        "date": None,
        "language": "en",
        "text": text,
        "kind": None,
        "claimed_author": None,
        "claimed_date": None,
        "unconfirmed": [],
        "left_out": [],
    }
    assert (done.returncode, done.stderr) == (2, "penmark: gone.txt: No such file or directory\n")
