from dataclasses import fields
from itertools import pairwise

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st
from writers import japanese, messages

from penmark.language.detect import detect_language
from penmark.language.masks import commonest_words, grammar_words, masked_tokens
from penmark.language.spans import blank_out, piece_spans, sentence_spans
from penmark.language.tokens import count_words, tokenize, word_ids

TEXTS = st.text("ab'’ A1.,\n\tあ山ーカ😀", max_size=40)
TOKEN = regex.compile(r"[abA]+(?:['’][abA]+)*|\d+|[カー]+|\n|\S")
quick = settings(derandomize=True, deadline=None, max_examples=100)


@quick
@given(st.lists(TEXTS, max_size=4))
def test_tokens_match_a_regular_expression(texts):
    tokens, joined = tokenize(texts), "".join(texts)
    written = [joined[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert [written[a:b] for a, b in pairwise(tokens.offsets)] == [TOKEN.findall(text) for text in texts]


def test_ids_ignore_case_and_the_shape_of_an_apostrophe():
    assert len(word_ids(["Don't", "don’t", "DON'T"])) == 1
    assert len(word_ids(["form", "from", "for"])) == 3


def test_two_japanese_characters_count_as_a_word():
    assert count_words("It's 12 o'clock, Sam!") == 4
    assert count_words("山に登った。テストだ") == 4


@quick
@given(TEXTS, st.integers(1, 4))
def test_sentences_and_pieces_tile_the_text(text, pieces):
    assert "".join(text[a:b] for a, b in sentence_spans(text)) == text
    assert "".join(text[a:b] for a, b in piece_spans(tokenize(["first", text]), 1, pieces)) == text


def test_sentences_end_where_a_reader_would_end_them():
    text = 'Mr. J. Smith paid 3.50. "Why?" she asked.\n「行く。」と言った。そうだ。'
    expected = ["Mr. J. Smith paid 3.50. ", '"Why?" she asked.\n', "「行く。」と言った。", "そうだ。"]
    assert [text[a:b] for a, b in sentence_spans(text)] == expected


def test_blanking_out_remembers_where_characters_were():
    text, origins = blank_out("ab😀def", [(1, 2), (3, 5)])
    assert (text, origins.tolist()) == ("a😀f", [0, 2, 5])


def test_masks_hide_content_and_keep_grammar():
    tokens = tokenize(["The zebra, 12 of them; 山に"])
    hidden = masked_tokens(tokens, grammar_words(tokens, "en"))
    assert hidden.tolist() == [False, True, False, True, False, False, False, True, False]


def test_commonest_words_go_by_spread_before_frequency():
    tokens = tokenize(["x x x x y", "y z", "y z"])
    assert commonest_words(tokens, 2).tolist() == word_ids(["y", "z"]).tolist()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        (messages("grant")[0], "en"),
        ("\x00\x85\ud800" + messages("grant")[0][:500], "en"),
        (japanese("丁寧", 0), "ja"),
        ("Nous sommes partis très tôt ce matin, parce que la route était longue et difficile.", "fr"),
        ("", "und"),
        ("12 34 56", "und"),
    ],
    ids=range(6),
)
def test_language_is_detected(text, language):
    assert detect_language(text) == language


def test_recutting_gives_what_tokenizing_the_pieces_does():
    texts = ["She won't go.  It's late,\nand カタカナの雨が降る。 ", "", " 12 more words, or fewer"]
    tokens = tokenize(texts)
    pieces = [text[start:end] for at, text in enumerate(texts) for start, end in piece_spans(tokens, at, 4)]
    recut, expected = tokens.recut(list(map(len, pieces))), tokenize(pieces)
    for field in fields(expected):
        np.testing.assert_array_equal(getattr(recut, field.name), getattr(expected, field.name))
