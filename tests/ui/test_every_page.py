import json
import re

import pytest
import streamlit as st
from pages_under_test import markup, on, open_page, shown

from penmark import Attributor
from penmark.plots.glossary import GLOSSARY

ANALYSES = ("attribution", "style_change", "verification")


def answered(name):
    app = open_page(name)
    return app.selectbox(key="pair_example").select_index(0).run() if name == "verification" else app


def charts(app):
    return {
        figure["layout"]["title"]["text"]: figure
        for figure in (json.loads(chart.proto.spec) for chart in app.get("plotly_chart"))
    }


@pytest.mark.parametrize("name", ANALYSES)
def test_the_answer_leads_and_charts_and_terms_are_explained(name):
    app = answered(name)
    page = shown(app)
    assert 'class="pm-answer"' in app.get("html")[1].proto.body  # after the line under the title
    assert [header.value for header in app.header] == ["The evidence", "How far to trust it"]
    for title, figure in charts(app).items():
        assert title and figure["layout"]["xaxis"]["title"]["text"]
    used = [
        term
        for term in ("SHAP value", "Cllr", "Tippett plot", "F1")
        if term in page + str([one["layout"] for one in charts(app).values()])
    ]
    assert used and all(GLOSSARY[term][-25:] in page for term in used)


@pytest.mark.parametrize("failing", ["predict", "explain"])
def test_an_unforeseen_error_shows_no_details_and_spares_the_rest(failing, monkeypatch, caplog):
    monkeypatch.setattr(Attributor, failing, lambda *_, **__: {}["a private word"])
    st.cache_resource.clear()
    page = markup(open_page("attribution"))
    assert "a fault of its own" in page and "private" not in page and "KeyError" not in page
    assert "a private word" in caplog.text
    assert ("held-out trials" in page) == (failing == "explain")


def test_uploaded_candidates_last_across_pages_with_one_fit_and_one_colour_each(known, unseen, monkeypatch):
    fits, fit = [], Attributor.fit
    monkeypatch.setattr(Attributor, "fit", lambda *arguments: fits.append(1) or fit(*arguments))
    st.cache_resource.clear()
    app = open_page("home").button(key="own pages/attribution.py").click().run()
    rows = "\n".join(json.dumps({"author": one.author, "text": one.text}) for one in known)
    on(app, "attribution").file_uploader(key="known").upload("known.jsonl", rows.encode())
    app.file_uploader(key="questioned").upload("letter.txt", unseen[0].text.encode()).run()
    bars, points = charts(app)["Who is the author?"], charts(app)["Map of the documents"]["data"]
    colours = dict(zip(bars["layout"]["yaxis"]["ticktext"], bars["data"][0]["marker"]["color"], strict=True))
    assert [trace["marker"]["color"] for trace in points[1:4]] == [colours[trace["name"]] for trace in points[1:4]]

    page = shown(on(app, "style_change").toggle(key="name_writers").set_value(True).run())
    assert "Still in use: known.jsonl" in page
    assert dict(map(reversed, re.findall(r'background:(#\w+)"></span>([^<]+)', page))).items() < colours.items()
    assert re.search(f"solid {colours['jackson']}[^>]*><b>Writer 1: jackson", page)
    assert "jefferson is the likeliest" in shown(on(app, "attribution"))
    assert len(fits) == 1
    assert "Add known texts" in shown(app.button(key="known_remove").click().run())


def test_an_examples_dates_do_not_pass_to_the_analysts_text(unseen):
    app = open_page("verification")
    app.selectbox(key="pair_example").select_index(2).run()
    assert app.text_input(key="known_date").value
    app.text_area(key="known_text").set_value(unseen[0].text).run()
    assert app.text_input(key="known_date").value == ""
