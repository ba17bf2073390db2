import json
import re

import pytest
from pages_under_test import on, open_page, shown
from writers import digest, japanese

from penmark.report import report_files
from penmark.resources import ROOT


@pytest.fixture
def app():
    return open_page("verification")


@pytest.mark.parametrize("number", range(5))
def test_each_example_gets_a_ratio_its_evidence_and_its_validation(app, number):
    example = app.selectbox(key="pair_example")
    page = shown(example.select(example.options[number]).run())
    for expected in ("on the ENFSI scale", "Impostors Method", "pm-text", "Cllr_min"):
        assert expected in page
    assert '">LambdaG<' not in page
    assert len(app.get("plotly_chart")) == 4


def test_an_empty_box_gets_a_reason(app):
    app.text_area(key="known_text").set_value(digest("polk", 0).text).run()
    assert "Add the questioned text" in shown(app)


@pytest.mark.parametrize("method", ["bert", "bert:bert-1"])
def test_a_bert_method_gives_its_softmax_beside_the_ratio_and_in_the_report(shelf, monkeypatch, method):
    monkeypatch.setenv("PENMARK_MODELS", str(ROOT / "tests/stored"))
    case = shelf.create("BERT")
    app = on(open_page("evidence").selectbox(key="case_choice").set_value(case.id).run(), "verification")
    app.selectbox(key="pair_example").select_index(4).run()
    app.text_area(key="known_text").set_value(japanese("硬派", 0, 10))
    page = shown(app.selectbox(key="verifier").set_value(method).run())
    assert re.search("softmax</abbr> confidence is [0-9]+%", page) and "Softmax</abbr></th>" in page
    assert 'class="pm-for"' in page or 'class="pm-against" style' in page
    assert b"softmax confidence" in report_files(case, ("report.html",))["report.html"]


def test_a_reference_replaces_the_validation_and_slow_methods_run_on_request(app, known):
    rows = "\n".join(json.dumps({"author": one.author, "text": one.text}) for one in known)
    app.file_uploader(key="reference").upload("others.jsonl", rows.encode())
    app.text_area(key="known_text").set_value(digest("polk", 0, 100).text)
    app.text_area(key="questioned_text").set_value(digest("polk", 2, 100).text).run()
    assert "your reference population" in shown(app)
    assert '">LambdaG<' in shown(app.toggle(key="slow_methods").set_value(True).run())
