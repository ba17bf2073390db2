import hashlib
import io
import json
import os
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import docx
import pytest
from casework import REPLY, table_of
from writers import digest, japanese

from penmark import Document, PenmarkError, read_paths
from penmark.cases import Case, flags, runs
from penmark.cases.checking import verify
from penmark.cases.files import handed, handed_at
from penmark.cases.shelf import exported

SAMPLES = Path(__file__).parents[1] / "intake/samples"


@pytest.fixture
def case(shelf):
    case = shelf.create("The keys")
    case.add([handed("keys.eml", REPLY)])
    return case


def reopened(case):
    return Case(case.path).state()


def alter(case, statement):
    """Changes the file as another program could, and puts the triggers back."""
    with closing(sqlite3.connect(case.path, isolation_level=None)) as database:
        triggers = database.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        database.executescript("".join(f"DROP TRIGGER {name};" for name, _ in triggers) + statement)
        database.executescript(";".join(sql for _, sql in triggers))


def test_the_original_bytes_come_back_under_their_hash(case):
    assert case.original(hashlib.sha256(REPLY).hexdigest()) == REPLY
    assert reopened(case).exhibit(1).document == handed("keys.eml", REPLY).batch.documents[0]


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps a user's folder private by other means")
def test_only_the_owner_can_read_a_case(shelf, case):
    assert [path.stat().st_mode & 0o777 for path in (shelf.folder, case.path)] == [0o700, 0o600]


def test_the_chain_is_as_documented(case):
    previous = "0" * 64
    with closing(sqlite3.connect(case.path)) as database:
        for *fields, stored in database.execute("SELECT number, time, kind, body, hash FROM log"):
            previous = hashlib.sha256("\n".join(map(str, [previous, *fields])).encode()).hexdigest()
            assert stored == previous
        for statement in ("DELETE FROM log", "UPDATE log SET time = ''", "DELETE FROM contents"):
            with pytest.raises(sqlite3.IntegrityError, match="append only"):
                database.execute(statement)
    assert case.state().last_hash == previous


def test_every_sample_file_is_kept_and_reads_the_same_again(shelf):
    case = shelf.create("Samples")
    failures = case.add(handed_at(SAMPLES))
    assert any("locked.pdf" in failure.name for failure in failures)
    assert [one.document.text for one in reopened(case).exhibits] == [
        one.text for one in read_paths([SAMPLES]).documents
    ]
    assert all(check.ok for check in verify(case))
    assert {failure.cause for failure in case.add(handed_at(SAMPLES))} == {"already in the case"}


def test_a_folder_names_the_authors(shelf, known_folder, known):
    case = shelf.create("Folder")
    assert case.add(handed_at(known_folder)) == []
    assert {(one.author, one.text) for one in case.state().documents("known")} == {(x.author, x.text) for x in known}


def test_labels_and_merged_names_survive_reopening(case):
    case.label([1], author="A. Lee'); DROP TABLE log; --", date="9 March 2024", role="questioned")
    case.add([table_of([Document("b", "Some words.", "Ann")])])
    case.merge("Ann", "A. Lee'); DROP TABLE log; --")
    case.add([table_of([Document("c", "Later words.", "Ann")], "later.jsonl")])
    state = reopened(case)
    assert state.authors == {"A. Lee'); DROP TABLE log; --": 3}
    assert (state.exhibit(1).document.date, state.exhibit(1).role) == ("2024-03-09", "questioned")


def test_metadata_is_no_label_until_confirmed(case):
    letter, file = docx.Document(), io.BytesIO()
    letter.add_paragraph("A letter with an owner in its properties.")
    letter.core_properties.author = "Dana Quill"
    letter.save(file)
    case.add([handed("letter.docx", file.getvalue())])
    assert (case.state().exhibit(2).document.author, case.state().exhibit(2).role) == (None, "questioned")
    case.confirm([1, 2])
    assert [one.document.author for one in reopened(case).exhibits] == ["Ann Lee", "Dana Quill"]


def test_passages_are_restored_and_excluded(case):
    as_read = case.state().exhibit(1).document
    case.exclude([1], "Please do not   lose them again.", "dictated")
    exhibit = reopened(case).exhibit(1)
    assert exhibit.document.text == as_read.text.replace(" Please do not lose them again.", "")
    assert exhibit.words == case.state().exhibit(1).words == 13
    case.restore(1, *exhibit.cuts[0][:2])
    assert reopened(case).exhibit(1).document == as_read
    case.restore(1, *exhibit.cuts[1][:2])
    assert "Where are the keys?" in reopened(case).exhibit(1).document.text


def test_random_edits_keep_exactly_the_words_that_are_not_cut(case):
    words, pick = [f"w{number}x" for number in range(60)], random.Random(0)
    case.add([handed("words.txt", " ".join(words).encode())])
    out = set()
    for _ in range(40):
        exhibit = case.state().exhibit(2)
        if exhibit.cuts and pick.random() < 0.4:
            start, end, _ = pick.choice(exhibit.cuts)
            case.restore(2, start, end)
            out -= set(exhibit.whole[start:end].split())
        elif not set(chosen := words[(at := pick.randrange(60)) : at + pick.randint(1, 6)]) <= out:
            case.exclude([2], " ".join(chosen), "test")
            out |= set(chosen)
        assert case.state().exhibit(2).document.text.split() == [word for word in words if word not in out]


@pytest.mark.parametrize(
    "edit",
    [
        lambda case: case.label([1], date="next week"),
        lambda case: case.label([1, 7], author="Bo"),
        lambda case: case.label([1], role="suspect"),
        lambda case: case.merge("Ann Lee", "Nobody"),
        lambda case: case.exclude([1], "words that are not there", "why"),
        lambda case: case.restore(1, 0, 3),
        lambda case: case.rename("  "),
    ],
)
def test_a_refused_edit_changes_nothing(case, edit):
    before = case.state().last_hash
    with pytest.raises(PenmarkError):
        edit(case)
    assert reopened(case).last_hash == before


def test_rename_export_delete_and_import(shelf, case):
    case.rename("鍵の件")
    data, before = exported(case), case.state()
    (shelf.folder / "crashed.penmark.partial").write_bytes(data)
    shelf.delete(shelf.open("鍵の件"))
    with pytest.raises(PenmarkError, match="no such case"):
        case.rename("Back again")
    assert list(shelf.folder.iterdir()) == []
    assert shelf.take_in(io.BytesIO(data), "keys.penmark").state() == before
    assert [listing.name for listing in shelf.listings()] == ["鍵の件"]


@pytest.mark.parametrize(
    ("statement", "fault"),
    [
        ("UPDATE log SET body = replace(body, 'keys.eml', 'other.eml');", "broken at entry 2"),
        ("DELETE FROM log WHERE number = 1;", "broken at entry 1"),
        ("UPDATE contents SET data = replace(data, 'mat', 'pot');", "have been changed"),
        ("DELETE FROM contents WHERE CAST(data AS TEXT) LIKE 'I left%';", "missing"),
        ("CREATE TABLE extra (x);", "tables have been altered"),
    ],
)
def test_an_altered_case_fails_its_check_and_is_not_imported(shelf, case, statement, fault):
    alter(case, statement)
    assert fault in next(check.detail for check in verify(case) if not check.ok)
    with pytest.raises(PenmarkError, match=fault):
        shelf.take_in(io.BytesIO(case.path.read_bytes()), "altered")
    assert list(shelf.folder.iterdir()) == [case.path]


def test_a_printed_hash_shows_that_the_log_was_cut_short(case):
    printed = case.state().last_hash
    case.rename("Later")
    assert all(check.ok for check in verify(case, printed_hash=printed))
    alter(case, "DELETE FROM log WHERE number > 1;")
    assert [check.ok for check in verify(case, printed_hash=printed)] == [True, False]


def test_other_files_and_later_formats_are_refused(shelf, case):
    whole = exported(case)
    for data in (b"", REPLY * 20, whole[: len(whole) // 2]):
        with pytest.raises(PenmarkError, match=r"upload: .*(not a Penmark case|malformed)"):
            shelf.take_in(io.BytesIO(data), "upload")
    alter(case, "PRAGMA user_version = 2;")
    assert "format 2" in shelf.listings()[0].name


def test_a_stored_case_of_format_1_opens_and_replays(shelf):
    with (Path(__file__).parents[1] / "stored/case-1.penmark").open("rb") as file:
        case = shelf.take_in(file, "stored")
    state = case.state()
    assert (state.name, state.authors) == ("Stored case", {"丁寧": 3, "硬派": 3, "Ann Lee": 1})
    assert state.exhibit(1).document.text == "I left the keys under the mat.\nThe boiler man comes at noon."
    checks = list(verify(case))
    # Readers and models may improve; the hashes must hold, and the run must still be one that can be repeated.
    assert checks[0].ok
    assert checks[-1].what == "attribution, cosine-delta"
    assert "cannot be replayed" not in checks[-1].detail


def test_runs_replay_after_later_edits_and_are_logged_once(case, known, unseen):
    case.add([table_of(known)])
    case.label([1], role="unused")
    inputs = {"known": case.state().documents("known"), "questioned": unseen[:2]}
    first = runs.run(case, "attribution", inputs, method="cosine-delta", outsider_prior=0.1)
    assert runs.run(case, "attribution", inputs, method="cosine-delta", outsider_prior=0.1) == first
    runs.run(case, "verification", {"known": known[:2], "questioned": unseen[:1]}, kind="email")
    runs.run(case, "segmentation", {"questioned": unseen[:1]}, unit="sentence")
    case.merge("grant", "jackson")
    logged = [entry.body for entry in reopened(case).entries("run")]
    assert logged[0]["settings"] == {"method": "cosine-delta", "outsider_prior": 0.1, "seed": 0, "style_only": False}
    assert all(body["versions"]["models"] for body in logged[1:])
    assert [check.ok for check in verify(case)] == [True] * 6


def test_a_replay_notices_a_result_that_the_inputs_do_not_give(case, attributor, known, unseen):
    (result,) = attributor.predict(unseen[0])
    runs.log_run(case, "attribution", {"known": known, "questioned": unseen[:1]}, [replace(result, author="grant")])
    assert "The numbers differ (same versions)" in list(verify(case))[-1].detail


def test_the_four_flags(shelf):
    one, two, three = (digest("polk", number).text for number in range(3))
    documents = [
        Document("1", one, "Polk"),
        Document("2", two, "Polk"),
        Document("3", one.upper().replace(", ", " "), "Copier"),
        Document("4", f"{three} {two[:300]}"),
        Document("5", three[:700] + japanese("丁寧", 0)),
    ]
    case = shelf.create("Flags")
    case.add([table_of(documents)])
    assert [(flag.kind, flag.documents) for flag in flags.flags(case.state())] == [
        (flags.DUPLICATES, [1, 3]),
        (flags.SHARED, [4, 2]),
        (flags.LANGUAGES, [5]),
        (flags.THIN, [3]),
    ]
    case.label([3, 5], role="unused")
    case.exclude([4], two[:300], "quoted")
    assert flags.flags(case.state()) == []


def test_broken_unicode_is_kept(shelf):
    case = shelf.create("Odd")
    case.add([handed("odd.jsonl", json.dumps({"id": "\ud800", "text": "half a pair \ud83d here"}).encode())])
    assert all(check.ok for check in verify(case))
    assert reopened(case).exhibit(1).document.text.startswith("half a pair")


def test_a_run_replays_with_the_solver_that_it_had(case, attributor, known, unseen, monkeypatch):
    inputs = {"known": known, "questioned": unseen[:1]}
    # As logged before there was a choice of solver.
    earlier = [replace(one, model=replace(one.model, solver=None)) for one in attributor.predict(unseen[:1])]
    runs.log_run(case, "attribution", inputs, earlier)
    monkeypatch.setattr("penmark.attribution.methods.LARGE_FROM", 10)
    monkeypatch.setattr("penmark.attribution.methods.FEW_CANDIDATES", 2)
    runs.run(case, "attribution", inputs)
    assert [entry.body["settings"].get("solver") for entry in case.state().entries("run")] == [None, "large"]
    assert all(check.ok for check in verify(case))


def test_a_run_logged_under_another_model_hash_still_replays(case, unseen, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("penmark.segmentation.segmenter._models_version", lambda: "0123456789ab")
        runs.run(case, "segmentation", {"questioned": unseen[:1]}, unit="sentence")
    assert list(verify(case))[-1].detail == "The replay gives the same result."


def test_a_replay_compares_each_candidates_numbers_and_not_their_order(case, attributor, known, unseen):
    (result,) = attributor.predict(unseen[0])
    first, second, *rest = result.ranking
    swapped = (first, *rest, second)
    relabelled = (first, replace(second, author=rest[0].author), replace(rest[0], author=second.author), *rest[1:])
    for ranking in (swapped, relabelled):
        runs.log_run(
            case, "attribution", {"known": known, "questioned": unseen[:1]}, [replace(result, ranking=ranking)]
        )
    assert [check.ok for check in verify(case)][-2:] == [True, False]
