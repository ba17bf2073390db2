import tempfile

import pytest
from casework import REPLY, table_of
from pages_under_test import on, open_page, shown

from penmark import Document
from penmark.cases.checking import verify
from penmark.cases.files import handed
from penmark.cases.shelf import exported


def labelled(widgets, label):
    (found,) = (widget for widget in widgets if widget.label == label)
    return found


def opened(case):
    return open_page("evidence").selectbox(key="case_choice").set_value(case.id).run()


@pytest.fixture
def case(shelf):
    case = shelf.create("<b>Keys</b>")
    case.add([handed("keys.eml", REPLY)])
    return case


def test_a_new_case_takes_files_and_names_the_bad_one(shelf):
    app = open_page("evidence")
    app.text_input(key="case_name").set_value("Keys")
    app.button(key="create_case").click().run()
    app.file_uploader(key="evidence_0").upload("keys.eml", REPLY).upload("empty.txt", b"").run()
    page = shown(app.button(key="add_files").click().run())
    assert "empty.txt: empty" in page
    assert '<span class="pm-reason">quoted reply</span><span class="pm-greyed">On Mon' in page
    assert shelf.open("Keys").state().authors == {"Ann Lee": 1}


def test_the_example_case_is_ready_for_attribution(shelf):
    app = on(open_page("evidence").button(key="example_case").click().run(), "attribution")
    labelled(app.selectbox, "A document of the case").select_index(0).run()
    assert "Thomas Jefferson is the likeliest" in shown(app)


def test_the_chosen_columns_are_kept_for_reading_the_table_again(case):
    app = opened(case)
    table = b"Alpha,Beta\nOne long remark about things,Another long remark on them\nMore of the same,And more again\n"
    app.file_uploader(key="evidence_0").upload("odd.csv", table).run()
    labelled(app.selectbox, "Text column").set_value("Beta").run()
    app.button(key="add_files").click().run()
    assert case.state().exhibit(3).document.text == "And more again"
    assert all(check.ok for check in verify(case))


def test_a_documents_labels_and_passages(case):
    app = opened(case)
    labelled(app.text_input, "Date").set_value("sometime")
    assert "is not a date" in shown(app.button(key="save_labels").click().run())
    labelled(app.text_input, "Date").set_value("2021")
    labelled(app.text_input, "Author").set_value("<i>Ann</i>")
    assert "&lt;i&gt;Ann" in shown(app.button(key="save_labels").click().run())
    assert '"pm-greyed"' not in shown(app.button(key="restore_passage").click().run())
    labelled(app.text_area, "A passage to leave out").set_value("under the mat")
    assert '"pm-greyed">under the mat<' in shown(app.button(key="exclude_passage").click().run())
    document = case.state().exhibit(1).document
    assert (document.author, document.date) == ("<i>Ann</i>", "2021")
    assert "Where are the keys?" in document.text and "mat" not in document.text


def test_a_long_list_is_paged_filtered_and_labelled_together(case):
    case.add([table_of(Document(f"n{n}", f"Note number {n}.", ("Bo", "Robert")[n % 2]) for n in range(500))])
    app = opened(case)
    assert shown(app).count('<td class="">known') == 50
    assert "250 of 501 documents" in shown(app.selectbox(key="author_filter").set_value("Bo").run())
    app.selectbox(key="many_role").set_value("reference")
    app.button(key="label_all").click().run()
    app.selectbox(key="merged_name").set_value("Bo")
    app.selectbox(key="merged_into").set_value("Robert")
    shown(app.button(key="merge_names").click().run())
    assert (case.state().authors["Robert"], len(case.state().with_role("reference"))) == (500, 250)


def test_two_tabs_keep_each_others_notes(case):
    first, second = opened(case), opened(case)
    labelled(first.text_input, "Analyst").set_value("R. Okafor")
    first.button(key="save_notes").click().run()
    labelled(second.text_area, "Analyst's notes").set_value("Seen twice.")
    second.button(key="save_notes").click().run()
    assert case.state().notes == {"analyst": "R. Okafor", "notes": "Seen twice."}


def test_deleting_closes_the_case_in_every_tab_and_import_brings_it_back(shelf, case):
    first, second, data = opened(case), opened(case), exported(case)
    first.button(key="delete_case").click().run()
    assert list(shelf.folder.iterdir()) == []
    assert "no longer there" in shown(second.run())
    first.file_uploader(key="case_file_None").upload("keys.penmark", data).run()
    assert "keys.eml" in shown(first.button(key="import_case").click().run())


def test_the_analysis_pages_use_the_case_and_log_each_run_once(shelf, known, unseen):
    case = shelf.create("Messages")
    case.add([table_of(known[:12]), table_of([Document("letter", unseen[0].text)], "letter.jsonl")])
    app = on(opened(case), "attribution")
    assert not case.state().entries("run"), "opening a page is not a run"
    labelled(app.selectbox, "A document of the case").set_value("13. letter").run()
    assert "jefferson is the likeliest" in shown(app.run())
    app.toggle(key="style_only").set_value(True).run()

    labelled(on(app, "verification").selectbox, "Known writer").set_value("jackson")
    labelled(app.selectbox, "A document of the case").set_value("13. letter").run()
    assert "ENFSI" in shown(app.run())
    on(app, "style_change").radio(key="unit").set_value("sentence")
    labelled(app.selectbox, "A document of the case").set_value("13. letter").run()
    assert "chance of several writers" in shown(app.run())

    runs = [(entry.body["analysis"], entry.body["settings"]["method"]) for entry in case.state().entries("run")]
    assert runs[:3] == [("attribution", "default")] * 2 + [("verification", "default")]
    assert ("verification", "impostors") in runs and runs[-1] == ("segmentation", "default")
    assert len(runs) == len(set(runs)) + 1
    assert len(case.state().entries("finding")) == 4
    assert all(check.ok for check in verify(case))


def test_a_pasted_text_is_logged_too_while_a_case_is_open(case, unseen):
    app = on(opened(case), "style_change")
    labelled(app.radio, "**Document**").set_value("Paste").run()
    shown(app.text_area(key="mixed_text").set_value(unseen[0].text).run())
    (run,) = case.state().entries("run")
    with case.transaction() as store:
        assert store.get_documents(run.body["inputs"]["questioned"])[0].text == unseen[0].text


def test_with_no_case_the_pages_leave_nothing_on_disk(shelf, tmp_path, monkeypatch, unseen):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    app = on(open_page("evidence"), "attribution")
    assert "likeliest author" in shown(app)
    on(app, "verification").text_area(key="known_text").set_value(unseen[0].text)
    assert "ENFSI" in shown(app.text_area(key="questioned_text").set_value(unseen[1].text).run())
    assert "pm-answer" in shown(on(app, "style_change"))
    assert [path for path in tmp_path.rglob("*") if path.is_file()] == []
    assert not shelf.folder.exists()
