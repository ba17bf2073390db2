from itertools import combinations
from types import SimpleNamespace

import numpy as np
import pytest

from penmark.attribution.validation import Validation
from penmark.plots.confusion import MOST_CANDIDATES, candidates_figure
from penmark.plots.glossary import GLOSSARY, terms_in
from penmark.plots.markup import by_writer, explained
from penmark.plots.style import NEUTRAL, PALETTE, Hand

# Machado, Oliveira and Fernandes 2009, at full severity, on linear RGB.
SIGHTS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def cielab(colour, sight):
    linear = ((np.array(list(bytes.fromhex(colour[1:]))) / 255 + 0.055) / 1.055) ** 2.4
    x, y, z = np.cbrt(TO_XYZ @ np.clip(sight @ linear, 0, 1) / TO_XYZ.sum(axis=1))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("sight", SIGHTS.values(), ids=SIGHTS)
def test_the_authors_colours_stay_apart_under_colour_blindness(sight):
    seen = [cielab(colour, sight) for colour in PALETTE]
    assert min(np.linalg.norm(one - other) for one, other in combinations(seen, 2)) > 15
    assert NEUTRAL not in PALETTE


def test_terms_are_found_as_whole_words_and_names_are_not_terms():
    assert list(terms_in("Mean OCI, by SHAP", "Cllr_min of two Tippett plots")) == [
        "OCI",
        "SHAP value",
        "Cllr_min",
        "Tippett plot",
    ]
    assert terms_in("Bert's social niece") == {}
    assert all(list(terms_in(term)) == [term] for term in GLOSSARY)


def test_explained_text_stays_text():
    assert explained("<b>ECE</b>") == f'&lt;b&gt;<abbr title="{GLOSSARY["ECE"]}">ECE</abbr>&lt;/b&gt;'


def test_a_folded_run_loses_no_segment():
    hands = [Hand("<i>", "#000000")] * 9 + [Hand("Two", "#ffffff")]
    page = by_writer([f"part{at}." for at in range(10)], hands, 1, False)
    assert "7 more paragraphs" in page and "<i>" not in page
    assert [page.count(f"part{at}.") for at in range(10)] == [1] * 10


def test_the_matrix_of_many_candidates_keeps_the_leaders_and_every_trial():
    random = np.random.default_rng(0)
    authors, counts = [f"author {at}" for at in range(60)], random.integers(1, 5, (60, 61))
    order = random.permutation(60)
    result = SimpleNamespace(ranking=[SimpleNamespace(author=authors[at]) for at in order])
    figure = candidates_figure(Validation(tuple(authors), 100, 60, counts, 0, 0, ()), result)
    cells = {(one.y, one.x): int(one.text) for one in figure.layout.annotations}
    rest = order[MOST_CANDIDATES:]
    assert figure.layout.yaxis.ticktext[0] == authors[order[0]]
    assert sum(cells.values()) == counts.sum()
    assert cells[0, 1] == counts[order[0], order[1]]
    assert cells[MOST_CANDIDATES, 0] == counts[rest, order[0]].sum()
    assert cells[MOST_CANDIDATES, MOST_CANDIDATES + 1] == counts[rest, -1].sum()
