import csv
import gzip
import io
import json
from datetime import datetime

import openpyxl
import pytest
from intake.builders import only_cause, only_text, saved

from penmark.intake import Document, LeftOut, read_bytes

ROWS = [["Zoë", 'She said "no", twice; then | left.'], ["Bo", "One line.\nAnother line."]]


def fields(batch, *names):
    return [[getattr(document, name) for name in names] for document in batch.documents]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "top",
    [
        [["author", "text"]],
        [["Comments"], [], [" AUTHOR ", "Text"]],
        [["著者", "本文"]],
        [["Writer", "Body"]],
    ],
)
def test_tables_in_any_dress(separator, top):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows([*top, *ROWS, ["", ""]])
    batch = read_bytes("a.csv", buffer.getvalue().encode("utf-8-sig"))
    assert (fields(batch, "author", "text"), batch.failures) == (ROWS, ())


def test_a_very_long_cell():
    text = "Many words here. " * 20_000 + "End."
    assert only_text("a.csv", f"author,text\nAnn,{text}\n") == text


def test_tsv_without_quoting():
    assert only_text("a.tsv", 'author\ttext\nAnn\t"No," she said.\n') == '"No," she said.'


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("who;what\nAnn;Words.\n", "no text column among 'who', 'what'; name one column \"text\""),
        ("author,body,comment\nAnn,a,b\n", "'body', 'comment' could each be the text"),
        ('author,text\nAnn,"Open\nBo,Words.\n', "row 2 has an unmatched quote"),
        ("author,text\nAnn,Well, no.\n", "more cells than the header"),
        ("author,text\n", "empty"),
    ],
)
def test_an_unclear_table_gets_a_message(table, cause):
    assert cause in only_cause("a.csv", table)


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        (
            ["2024-03-04T10:00:00Z", "2024/3/4", "２０２４年３月４日", "20240304", "4 March 2024"],
            ["2024-03-04"] * 5,
        ),
        (["04/03/2024", "25/03/2024"], ["2024-03-04", "2024-03-25"]),
        (["03/04/2024", "03/25/2024"], ["2024-03-04", "2024-03-25"]),
        (
            ["45355", "04.03.2024", "1790", "March 1790", ""],
            ["2024-03-04", "2024-03-04", "1790", "1790-03", None],
        ),
    ],
)
def test_dates(written, iso):
    batch = read_bytes("a.csv", ("text,date\n" + "".join(f"Words.,{day}\n" for day in written)).encode())
    assert ([document.date for document in batch.documents], batch.failures) == (iso, ())


@pytest.mark.parametrize("written", ["01/02/2024", "soon", "2024-02-30", "4 March"])
def test_an_unclear_date_is_reported_and_the_text_kept(written):
    batch = read_bytes("a.csv", f"text,date\nWords.,{written}\n".encode())
    assert batch.documents == (Document("a.csv:2", "Words."),)
    assert written in batch.failures[0].cause


def test_xlsx_skips_a_sheet_of_notes():
    book = openpyxl.Workbook()
    book.active.append(["Exported for the committee"])
    sheet = book.create_sheet("Replies")
    for row in [["Survey"], [], ["ID", "Author", "Date", "Text"], [7, "Ann", datetime(2024, 3, 4), "Words."]]:
        sheet.append(row)
    batch = read_bytes("a.xlsx", saved(book))
    assert (batch.documents, batch.failures) == (
        (Document("7", "Words.", "Ann", "2024-03-04", (LeftOut(0, "Survey\n", "title row"),)),),
        (),
    )


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_json_lines_are_taken_as_given(pack):
    text = "  odd\u2028 spacing\x85\n\nstays "
    first = json.dumps({"text": text, "id": 0, "author": 12, "date": "2024-03-04"}, ensure_ascii=False)
    batch = read_bytes("a.jsonl.gz", pack(f'\ufeff{first}\r\n\n{{broken\n{{"text": "\\ud83d"}}'.encode()))
    assert batch.documents == (Document("0", text, "12", "2024-03-04"), Document("a.jsonl.gz:4", "\ufffd"))
    assert [failure.name for failure in batch.failures] == ["a.jsonl.gz:3"]


def test_a_file_that_is_not_json_lines_gets_one_message():
    assert "not JSON Lines" in only_cause("a.jsonl", "Words.\n" * 100)
