import subprocess
import sys

import pytest
from pages_under_test import open_page, shown

from penmark.resources import ROOT
from penmark.ui.home import QUESTIONS

EXPECTED = {
    "Which of ten presidents?": "Thomas Jefferson is the likeliest author",
    "In Japanese: which of three bloggers?": "黒田 is the likeliest author",
    "Find two paragraphs put into a message": "the work of 2 people",
    "In Japanese: a lecture inside a memoir": "諸君",
    "Compare two blog posts": "support for one author",
    "In Japanese: compare two passages": "The texts are in Japanese",
}


@pytest.mark.parametrize("label", [label for question in QUESTIONS for label in question.examples])
def test_one_click_answers_an_example_and_says_where_it_is_from(label):
    (button,) = (button for button in open_page("home").button if button.label == label)
    page = shown(button.click().run())
    assert EXPECTED[label] in page
    assert "A language model wrote" in page or "American Presidency Project" in page


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.page)
def test_starting_with_ones_own_texts_says_what_to_add(question):
    page = shown(open_page("home").button(key=f"own {question.page}").click().run())
    assert '"pm-step">Add ' in page and '"pm-lead"' not in page


def test_the_home_page_and_the_empty_pages_load_no_heavy_library():
    script = f"""
import sys
from streamlit.testing.v1 import AppTest
app = AppTest.from_file({str(ROOT / "app.py")!r}, default_timeout=120).run()
for name in ("verification", "evidence", "studies", "attribution"):
    assert not app.switch_page(f"pages/{{name}}.py").run().exception
print(*{{"torch", "transformers", "shap", "spacy", "matplotlib"}} & sys.modules.keys())
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=True, text=True).stdout == "\n"
