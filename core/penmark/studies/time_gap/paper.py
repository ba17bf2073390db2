"""The figures that Nieuwazny and others 2022 report, under our names for their test sets.

Each row is precision, recall and F1 for one author, then for different authors.
"""

AOZORA, OVERALL = "Aozora Bunko", "Overall"
FUKUZAWA, IZUMI, OKA = "福沢諭吉", "泉鏡花", "丘浅次郎"
ROMANISED = {FUKUZAWA: "Fukuzawa", IZUMI: "Izumi", OKA: "Oka"}
Table = dict[str, dict[str, tuple[float, ...]]]

TABLE_5: Table = {
    "The paper's BERT": {
        AOZORA: (0.791, 0.736, 0.763, 0.753, 0.805, 0.778),
        FUKUZAWA: (0.806, 0.971, 0.881, 0.963, 0.766, 0.853),
        IZUMI: (0.783, 0.590, 0.673, 0.671, 0.836, 0.745),
        OKA: (0.817, 0.865, 0.840, 0.856, 0.806, 0.830),
        OVERALL: (0.804, 0.794, 0.799, 0.796, 0.807, 0.802),
    },
    "The paper's Impostors": {
        AOZORA: (0.817, 0.605, 0.695, 0.687, 0.865, 0.765),
        FUKUZAWA: (0.820, 0.985, 0.895, 0.981, 0.784, 0.872),
        IZUMI: (0.787, 0.422, 0.549, 0.605, 0.886, 0.719),
        OKA: (0.824, 0.810, 0.817, 0.813, 0.827, 0.820),
        OVERALL: (0.816, 0.704, 0.756, 0.740, 0.841, 0.787),
    },
}
TABLE_6: Table = {
    "The paper's, with": {
        AOZORA: (0.765, 0.635, 0.694, 0.688, 0.805, 0.742),
        FUKUZAWA: (0.808, 0.956, 0.876, 0.947, 0.773, 0.851),
        IZUMI: (0.738, 0.470, 0.574, 0.611, 0.834, 0.705),
        OKA: (0.807, 0.796, 0.802, 0.799, 0.810, 0.804),
        OVERALL: (0.790, 0.715, 0.751, 0.740, 0.810, 0.773),
    },
    "The paper's, without": {
        AOZORA: (0.723, 0.694, 0.708, 0.706, 0.734, 0.720),
        FUKUZAWA: (0.773, 0.968, 0.860, 0.957, 0.716, 0.819),
        IZUMI: (0.707, 0.547, 0.617, 0.631, 0.773, 0.695),
        OKA: (0.763, 0.824, 0.792, 0.808, 0.744, 0.775),
        OVERALL: (0.752, 0.761, 0.756, 0.758, 0.749, 0.753),
    },
}


def accuracy(row: tuple[float, ...]) -> float:
    """The classes are of one size, so this is the mean of their recalls."""
    return (row[1] + row[4]) / 2
