"""Files as programs save them. Their prose and names are invented."""

import json
import random
from pathlib import Path

import pytest
from intake.builders import with_everything

from penmark.intake import read_bytes, read_paths

SAMPLES = Path(__file__).parent / "samples"
CASES = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
READABLE = {case["file"]: case["documents"] for case in CASES if "documents" in case}
REFUSED = {case["file"]: case["refuse"] for case in CASES if "refuse" in case}


@pytest.mark.parametrize("name", READABLE)
def test_sample_gives_the_writers_words(name):
    batch = read_paths([SAMPLES / name])
    assert batch.failures == ()
    wanted = sorted(READABLE[name], key=lambda expected: expected.get("member", ""))
    for document, expected in zip(batch.documents, wanted, strict=True):
        assert [phrase for phrase in expected["has"] if phrase not in document.text] == []
        assert [phrase for phrase in expected["lacks"] if phrase in document.text] == []
        assert all(document.text.count(phrase) == 1 for phrase in expected.get("once", []))
        labels, claims = (document.author, document.date), (document.claimed_author, document.claimed_date)
        if name.endswith(".zip"):
            assert document.id.endswith(f"{name}/{expected['member']}")
        elif name.endswith((".docx", ".pdf")):
            assert (labels, claims) == ((None, None), (expected["author"], expected["date"]))
        else:
            assert labels == (expected["author"], expected["date"])


@pytest.mark.parametrize(
    ("name", "restored"),
    [
        ("tracked_changes.docx", "a complete shamblesharder than"),
        ("aozora_watashibune.txt", "黄昏《たそがれ》の川岸に、ただ一人船頭《せんどう》が"),
        ("apple_mail_inline.eml", "the school.\n> How many chairs should we put out?\nForty"),
        ("flood_essay.pdf", "found its - 1 -\nSaltmarsh Parish Quarterly"),
        ("table_header_footer.docx", "\nInternal use only"),
        ("gutenberg_lamp_keeper.txt", "hearing.\n[Illustration: The tower at dusk]\nI have"),
        ("anketo_cp932_title_row.csv", "研修アンケート集計表\n"),
        ("_chat.txt", "ten sharp.\nimage omitted\nTuner"),
    ],
)
def test_left_out_passages_go_back_where_they_stood(name, restored):
    assert restored in with_everything(read_paths([SAMPLES / name]).documents[0])


@pytest.mark.parametrize("name", REFUSED)
def test_sample_is_refused_with_its_cause(name):
    batch = read_paths([SAMPLES / name])
    (failure,) = batch.failures
    assert batch.documents == ()
    assert name in str(failure)
    assert REFUSED[name] in failure.cause


@pytest.mark.parametrize("name", READABLE)
def test_a_damaged_file_gives_documents_or_a_cause_and_never_raises(name):
    rng = random.Random(name)
    whole = (SAMPLES / name).read_bytes()
    for trial in range(12):
        data = bytearray(whole[: rng.randrange(1, len(whole))] if trial % 3 == 0 else whole)
        for _ in range(4):
            data[rng.randrange(len(data))] = rng.randrange(256)
        batch = read_bytes(name, bytes(data))
        assert batch.documents or batch.failures
