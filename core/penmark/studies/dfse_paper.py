"""The figures that Lavanya and Sowmiya 2024 report, in percent. Their Fanfic_22 is not public."""

CORPORA = ("ccat10", "ccat50", "fanfic", "imdb62")
Row = tuple[float | None, ...]

# Each row has a figure for each of CORPORA. Table 2 is keyed as our answers are.
TABLE_2: dict[str, Row] = {
    "linear SVC": (82, 76.54, 54.77, 49.66),
    "all": (38.1, 19.12, 36.36, 43.21),
    "varying": (38.1, 19.10, 36.36, 43.21),
    "spread": (38.1, 18.76, 36.13, 42.95),
    "set A": (46.7, 10, 42.26, 27.27),
    "set B": (46.6, 18, 12.6, 27.27),
}
# Other work, by the paper's reference numbers. It does not say by what protocol these were measured.
TABLE_3: dict[str, Row] = {
    "POS-HAN [4]": (63.14, 41.3, None, None),
    "Structural-HAN [3]": (65.4, 45.2, None, None),
    "Continuous n-grams [1]": (74.8, 72.6, None, None),
    "Content features [16]": (76.2, 72.88, None, None),
    "Multi-channel attention [17]": (77, 65.64, None, None),
    "All features of [6]": (80.07, 77.75, None, None),
    "Syntax CNN [2]": (88.2, 81, None, None),
    "Style-HAN [4]": (90.58, 82.35, None, None),
}
# Table 3 has 51.46 where Table 4 has 51.47.
ENSEMBLE: Row = (83.3, 79.04, 55.91, 51.46)
TABLE_4_ACCURACY: dict[str, Row] = {
    "DFSE": (83.3, 79.04, 55.91, 51.47),
    "CNN + LSTM": (83, 78.98, 55.45, 50.04),
    "CNN + Style NN": (81.4, 77.86, 51.82, 43.67),
    "Style NN + LSTM": (72.6, 61.84, 50.22, 28.37),
    "CNN": (82.8, 77.98, 51.13, 44.35),
    "LSTM": (72.5, 62.58, 49.77, 29.11),
    "Style NN": (10.1, 2.00, 7.95, 1.5),
}
TABLE_4_F1: dict[str, Row] = {
    "DFSE": (83.06, 78.72, 53.54, 52.54),
    "CNN + LSTM": (82.84, 78.65, 52.73, 51.07),
    "CNN + Style NN": (80.82, 77.43, 49.77, 43.71),
    "Style NN + LSTM": (71.34, 61.89, 49.96, 30.07),
    "CNN": (82.47, 77.58, 49.09, 44.42),
    "LSTM": (72.07, 62.59, 49.23, 30.90),
    "Style NN": (8.25, 0.08, 2.65, 0.68),
}


def on_corpus(table: dict[str, Row], corpus: str | None) -> dict[str, float]:
    """A table's column, which is empty for one's own documents."""
    if corpus not in CORPORA:
        return {}
    return {name: figure for name, row in table.items() if (figure := row[CORPORA.index(corpus)]) is not None}
