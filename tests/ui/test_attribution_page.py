import json

import pytest
from pages_under_test import open_page, shown


@pytest.fixture
def app():
    return open_page("attribution")


def test_the_demo_answers_at_once(app):
    assert "Thomas Jefferson is the likeliest author" in shown(app)
    assert "held-out trials" in shown(app)
    assert len(app.get("plotly_chart")) == 4


def test_the_demo_outsider_gets_none_of_these(app):
    example = app.selectbox(key="example")
    assert "None of these candidates" in shown(example.select(example.options[-1]).run())


def test_masking_says_whether_the_answer_holds(app):
    assert "the answer is the same as with them" in shown(app.toggle(key="style_only").set_value(True).run())


def test_a_short_paste_gets_the_reason(app):
    app.radio(key="questioned_source").set_value("Paste").run()
    assert "too short" in shown(app.text_area(key="pasted").set_value("Far too few words.").run())


def test_two_candidates_from_a_table_by_delta(app, known, unseen):
    rows = "\n".join(json.dumps({"author": one.author, "text": one.text}) for one in known[:6] + known[-6:])
    app.radio(key="candidate_source").set_value("Zip or table").run()
    app.file_uploader(key="known").upload("known.jsonl", rows.encode())
    app.radio(key="questioned_source").set_value("Paste").run()
    app.selectbox(key="method").set_value("cosine-delta")
    app.slider(key="outsider_prior").set_value(0)
    assert "jefferson is the likeliest" in shown(app.text_area(key="pasted").set_value(unseen[0].text).run())


def test_dfse_trains_in_the_background_only_when_asked(app, known, unseen, sentence_model):
    rows = "\n".join(json.dumps({"author": one.author, "text": one.text[:1500]}) for one in known[:4] + known[-4:])
    app.radio(key="candidate_source").set_value("Zip or table").run()
    app.file_uploader(key="known").upload("known.jsonl", rows.encode())
    app.radio(key="questioned_source").set_value("Paste").run()
    app.selectbox(key="method").set_value("dfse")
    assert "likeliest" not in shown(app.text_area(key="pasted").set_value(unseen[0].text).run())

    app.number_input(key="num").set_value(1).run()
    app.button(key="train").click().run()
    (job,) = app.session_state["training_jobs"].values()
    assert len(job.wait(120).series) == 6
    assert "is the likeliest author" in shown(app.run())

    app.session_state["training_jobs"] = {}
    app.run().file_uploader(key="saved_model").upload("dfse.safetensors", job.outputs["model.safetensors"])
    assert "the networks never learned" in shown(app.run())
    assert "another method or masking" in shown(app.toggle(key="style_only").set_value(True).run())
