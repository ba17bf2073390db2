from collections import Counter

import pytest
from writers import JAPANESE_HABITS, japanese

from penmark import PenmarkError
from penmark.segmentation.mixtures import build_mixtures, labelled_document, number_by_appearance

POSTS = [
    {"author": author, "text": f"{author} wrote post {post} on a day. " * 40}
    for author in "ABCDEF"
    for post in range(15)
]


def test_mixtures_have_the_shape_of_pan_2019_and_true_labels():
    documents = build_mixtures(POSTS, 80, seed=3)
    assert documents == build_mixtures(POSTS, 80, seed=3) != build_mixtures(POSTS, 80, seed=4)
    assert Counter(document.authors for document in documents) == {1: 40, 2: 10, 3: 10, 4: 10, 5: 10}
    assert {len(set(document.segments)) for document in documents} == set(range(10, 15))
    assert {sum(document.changes) - document.authors for document in documents} == {-1, 0}
    for document in documents:
        assert document.segment_authors == number_by_appearance(segment[0] for segment in document.segments)
        assert {len(segment.split()) for segment in document.segments} == {154}


def test_japanese_works_give_a_segment_for_each_paragraph():
    works = [
        {"author": f"{writer}{copy}", "text": "\n".join(japanese(writer, (copy, line)) for line in range(14))}
        for writer in JAPANESE_HABITS
        for copy in range(2)
    ]
    segments = [segment for document in build_mixtures(works, 8) for segment in document.segments]
    assert all(280 < len(segment) <= 320 and segment[-1] in "。！" for segment in segments)


@pytest.mark.parametrize(
    ("truth", "labels"),
    [
        ({"changes": True, "positions": [2]}, (None, None, None, True)),
        ({"changes": False}, (1, None, None, False)),
        ({"authors": 2, "changes": [0, 1]}, (2, (0, 1), None, True)),
        ({"paragraph-authors": [2, 1, 2]}, (2, (1, 1), (0, 1, 0), True)),
    ],
)
def test_each_year_gives_the_labels_that_it_has(truth, labels):
    document = labelled_document({"id": "a", "text": "x\ny\nz", "truth": truth})
    assert (document.authors, document.changes, document.segment_authors, document.several_authors) == labels


@pytest.mark.parametrize("truth", [None, {}, {"changes": [1]}, {"authors": "2"}, {"paragraph-authors": [1, [2], 1]}])
def test_labels_that_do_not_fit_are_refused(truth):
    with pytest.raises(PenmarkError, match=r"^a: "):
        labelled_document({"id": "a", "text": "x\ny\nz", "truth": truth})


def test_too_few_authors_are_refused():
    with pytest.raises(PenmarkError, match="found 2"):
        build_mixtures(POSTS[:30], 4)
