import random

import numpy as np
import pytest
from scipy.stats import entropy

from penmark import PenmarkError
from penmark.features.catalogue import CATALOGUE, Family, Level, TextSet, feature_names, textset
from penmark.features.catalogue.preprocessing import expand_contractions, remove_technical

TEXT = "I can't see the dogs (two dogs): they ran, and we hid. is it OK? We sat. We sat."


def measured(text, *names):
    return TextSet([text]).by_document(names)[0].tolist()


def test_addresses_and_versions_go_and_decimals_stay():
    text = "On OSX 10.11.2 see https://a.example/b?c=1, or v2.1; it costs 3.50."
    assert remove_technical(text) == "On see, or; it costs 3.50."


def test_contractions_are_counted_and_spelt_out_and_possessives_are_not():
    assert expand_contractions("Won’t Tom's dog? It's sure I shouldn't've.") == (
        "Will not Tom's dog? It is sure I should not have.",
        4,
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("total_words", 19),
        ("number_sentences", 4),
        ("num_sentence_repetitions", 1),
        ("contractions", 1 / 19),
        ("parenthesis_count", 2 / 19),
        ("colon_count", 1 / 19),
        ("punctuation_count", 9 / 19),
        ("modals", 1 / 19),
        ("coordinating_conjunctions", 1 / 19),
        ("personal_pronouns", 6 / 19),
        ("sentence_begin_lower", 1 / 4),
        ("question_sentences", 1 / 4),
        ("first_word_uppercase", 1 / 4),
        ("uppercase_words", 1 / 19),
        ("type_token_ratio", 5 / 7),  # dog dog run hide ok sit sit
        ("dis_legomena", 2 / 20),
    ],
)
def test_a_worked_example(name, expected):
    assert measured(TEXT, name) == pytest.approx([expected])


def test_the_features_that_the_paper_leaves_undefined():
    names = ("diversity", "check_available_vowel", "character_4grams", "character_frequencies")
    assert measured("ab ab ac", *names) == pytest.approx([4 / 9, 1 / 2, 4 / 5, entropy([3, 2, 2, 1], base=2)])


def test_readability_follows_the_formula_and_downloads_nothing(monkeypatch):
    monkeypatch.setattr("nltk.download", lambda *args, **kwargs: pytest.fail("asked for a download"))
    grade = 0.39 * 6 + 11.8 * 7 / 6 - 15.59
    assert measured("The cat sat on the carpet.", "flesch_kincaid_grade") == pytest.approx([grade])


def test_texts_are_tagged_once_and_only_when_needed(monkeypatch):
    passes, tag = [], textset._tag
    monkeypatch.setattr(textset, "_tag", lambda sentences: passes.append(tag(sentences)))
    texts = TextSet([TEXT, "Another text."])
    texts.by_document([name for name, feature in CATALOGUE.items() if not feature.tagged])
    assert not passes
    assert [len(rows) for rows in texts.by_sentence()] == [4, 1]
    assert texts.tokens()[1][0].pos == "DET"
    assert len(passes) == 1


def test_any_text_gives_finite_values_whichever_subset_is_asked_for():
    chance = random.Random(0)
    pieces = ["word", "It's", " ", " ", "\n", ".", "?", "1.2.3", "😀", "猫", "\t", "'", "www.a.example", "\ud83d", "İ"]
    texts = ["", " \n", "...", TEXT, *("".join(chance.choices(pieces, k=30)) for _ in range(20))]
    together = TextSet(texts)
    assert np.isfinite(np.vstack(together.by_sentence())).all()
    everything = together.by_document()
    assert np.isfinite(everything).all()
    for column, name in enumerate(CATALOGUE):
        assert measured(TEXT, name) == [everything[3, column]]


def test_every_family_is_there_and_unknown_names_are_refused():
    assert all(feature_names(Level.SENTENCE, [family]) for family in Family)
    with pytest.raises(PenmarkError, match="'number_sentences' at sentence level"):
        TextSet([TEXT]).by_sentence(["number_sentences"])
