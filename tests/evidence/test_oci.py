import numpy as np
import pytest

from penmark import PenmarkError
from penmark.evidence.oci import author_count_oci, ordinal_classification_index


@pytest.mark.parametrize(
    ("confusion", "expected"),
    [
        ([[0, 0, 0], [0, 4, 1], [0, 0, 5]], 0.128409),
        ([[0, 0, 0], [0, 4, 1], [0, 1, 4]], 0.2875),
        ([[0, 0, 0], [1, 3, 1], [2, 1, 2]], 0.663235),
        (np.eye(4), 0),
        ([[3]], 0),
    ],
)
def test_worked_values(confusion, expected):
    assert ordinal_classification_index(confusion) == pytest.approx(expected, abs=1e-6)


def test_always_three_on_balanced_counts_ignores_single_author_documents():
    assert author_count_oci([1, 1, 2, 3, 4, 5], [9, 1, 3, 3, 3, 3]) == pytest.approx(0.6875)


def test_nothing_to_score_is_refused():
    with pytest.raises(PenmarkError, match="several authors"):
        author_count_oci([1], [1])
    with pytest.raises(PenmarkError, match="square"):
        ordinal_classification_index([[1, 2]])
