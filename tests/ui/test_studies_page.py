import subprocess
import sys

import pytest
from labelled_documents import json_lines
from streamlit.testing.v1 import AppTest

from penmark.resources import ROOT
from penmark.studies.registry import STUDIES
from penmark.studies.results import result_bytes, shipped_results


def opened():
    return AppTest.from_file(str(ROOT / "pages/studies.py"), default_timeout=120).run()


def html_of(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.mark.parametrize("name", STUDIES)
def test_every_shipped_result_is_charted(name):
    app = opened().button(key=f"study_{name}").click().run()
    for corpus, result in shipped_results(name).items():
        assert "pm-lead" in html_of(app.radio(key=f"corpus_{name}").set_value(corpus).run())
        assert app.code[0].value == result["command"]
        for section in dict.fromkeys(chart["section"] for chart in result["charts"]):
            text = html_of(app.segmented_control(key=f"shipped-{name}_section").set_value(section).run())
            own = [chart for chart in result["charts"] if chart["section"] == section]
            first = [chart for chart in own if chart.get("choice") == own[0].get("choice")]
            assert len(app.get("plotly_chart")) + text.count("<table") == len(first)


def test_the_gallery_loads_no_heavy_library():
    script = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(ROOT / "pages/studies.py")!r}, default_timeout=120).run()
for name in {list(STUDIES)!r}:
    assert not app.button(key="study_" + name).click().run().exception
assert not {{"torch", "sklearn", "shap", "spacy", "transformers", "joblib"}} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)


_RESULT = shipped_results("dfse")["ccat10"]


@pytest.mark.parametrize(
    ("data", "shown"),
    [
        (result_bytes(_RESULT | {"statements": ["<b>Mine</b>"]}), "&lt;b&gt;Mine"),
        (result_bytes(_RESULT | {"charts": [{"kind": "bars"}]}), "this result file is damaged"),
        (result_bytes(_RESULT | {"charts": [{"section": "**bold**"}]}), "not a result file"),
        (b"[]", "not a result file"),
    ],
    ids=["whole", "damaged", "markdown", "other"],
)
def test_a_result_file_can_be_opened(data, shown):
    assert shown in html_of(opened().file_uploader(key="result_file").upload("mine.json", data).run())


def test_the_catalogue_can_be_searched():
    app = opened()
    app.session_state["study_tab"] = "Feature catalogue"
    app.session_state["feature_search"] = "Gini"
    text = html_of(app.run())
    assert "1 of " in text and "Chance that two words" in text


def test_a_bad_file_and_a_bad_folder_get_their_causes():
    app = opened()
    app.file_uploader(key="files_labelled").upload("notes.txt", b"No JSON here.").run()
    assert "notes.txt: line 1 is not a JSON object" in html_of(app.button(key="run_study").click().run())
    assert "full path" in html_of(app.text_input(key="study_folder").set_value("results").run())


def test_a_cancelled_study_resumes_in_a_new_session(tmp_path):
    app = opened()
    app.file_uploader(key="files_labelled").upload("mine.jsonl", json_lines())
    app.text_input(key="study_folder").set_value(str(tmp_path))
    app.number_input(key="option_document-features_repeats").set_value(1)
    app.number_input(key="option_document-features_trees").set_value(1).run()
    app.button(key="run_study").click().run()
    assert "Stopped before the end" in html_of(app.button(key="study_cancel").click().run())

    later = opened().text_input(key="study_folder").set_value(str(tmp_path)).run()
    later.button(key="study_resume").click().run()
    later.session_state["study_jobs"]["document-features"].wait(120)
    assert "of 24 documents" in html_of(later.run())
    assert [path.name[:21] for path in tmp_path.glob("*.json")] == ["document-features-own"]
