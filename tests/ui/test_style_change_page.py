import pytest
from pages_under_test import open_page, shown


@pytest.fixture
def app():
    return open_page("style_change")


def test_the_example_answers_at_once(app):
    page = shown(app)
    for expected in ("the work of 2 people", "Writer 2", "False alarms"):
        assert expected in page
    assert len(app.get("plotly_chart")) == 3


def test_one_author_until_the_analyst_knows_better(app):
    example = app.selectbox(key="mixed_example")
    assert "No change of writer was found" in shown(example.select(example.options[1]).run())
    assert "Given that there are several writers" in shown(app.checkbox(key="several_authors").check().run())


def test_japanese_by_sentence_and_the_papers_method(app):
    assert "not calibrated" in shown(app.selectbox(key="detector").set_value("forest-kmeans").run())
    app.selectbox(key="detector").set_value("default")
    example = app.selectbox(key="mixed_example")
    example.select(example.options[2])
    assert "Japanese literature" in shown(app.radio(key="unit").set_value("sentence").run())


def test_candidates_name_the_stretches(app):
    assert "Likely author" in shown(app.toggle(key="name_writers").set_value(True).run())
