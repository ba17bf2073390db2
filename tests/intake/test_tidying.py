import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from intake.builders import DIARY, LETTER, wrapped

from penmark.intake import tidy

SEEDED = settings(max_examples=150, derandomize=True, database=None, deadline=None)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("layout", [{}, {"between": "\n", "indent": "    "}, {"indent": "\t"}])
def test_every_width_gives_the_paragraphs_back(layout, line_end):
    for width in [*range(24, 140), 10_000]:
        assert tidy(wrapped(LETTER, width, **layout).replace("\n", line_end)) == "\n".join(LETTER), width


@pytest.mark.parametrize("layout", [{}, {"between": "\n", "indent": "　"}])
def test_japanese_lines_join_without_a_space(layout):
    for width in [*range(12, 70), 1_000]:
        assert tidy(wrapped(DIARY, width, **layout)) == "\n".join(DIARY), width


def test_short_lines_end_paragraphs_where_nothing_else_marks_them():
    assert tidy(wrapped(LETTER, 72, between="\n")) == "\n".join(LETTER)


def test_a_double_spaced_typescript_is_joined():
    assert tidy(wrapped(LETTER, 50).replace("\n", "\n\n")) == "\n".join(LETTER)


@pytest.mark.parametrize(
    "lines",
    [
        LETTER,
        DIARY,
        ["A visit to the old harbour", "It rained."],
        ["hi", "are you coming to the thing tonight or not", "no", "why not", "tired lol"],
        [
            "Bring these:",
            "- a torch and some spare batteries",
            "- a flask of something hot to drink",
            "- rope",
        ],
        ["The tide goes out along the sand,", "The gulls come down to feed,", "And I go home."],
        ["山田様", "いつもお世話になっております。", "資料をお送りします。", "田中"],
    ],
)
def test_unwrapped_lines_stay_paragraphs(lines):
    assert tidy("\n".join(lines)) == "\n".join(lines)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("respon-\nsibility", "responsibility"),
        ("extra-\nordinary", "extraordinary"),
        ("well-\nknown", "well-known"),
        ("co-\noperate", "co-operate"),
        ("Anglo-\nSaxon", "Anglo-Saxon"),
        ("pre-\nand post-war", "pre- and post-war"),
        ("some\xad\nthing", "something"),
        ("wait—\nthen", "wait—then"),
        ("wait —\nthen", "wait — then"),
        ("in 1914-\n18", "in 1914-18"),
        ("the word 猫\nmeans", "the word 猫 means"),
    ],
)
def test_what_stands_at_a_wrap(broken, whole):
    frame = "Here is a line that runs on to the margin with {} and it stops."
    assert tidy(frame.format(broken)) == frame.format(whole)


def test_the_writers_own_spelling_settles_a_hyphen():
    assert tidy("She went down to the light-house, and the light-\nhouse was dark.").count("light-house") == 2


def test_style_stays_and_invisible_characters_go():
    style = "ＯＫ ｿﾌｧ ① teh “END”… 👩\u200d🔧 ❤\ufe0f"
    assert tidy(f"\ufeff  {style}\u200b\t\xa0\x1b[32mcafe\u0301\x1b[0m ﬁ\xadne \n\n\n") == f"{style} café fine"


def test_lines_are_kept_on_request():
    text = wrapped(LETTER, 40, indent="  ")
    assert tidy(text, join_lines=False).split("\n") == [line.strip() for line in text.split("\n") if line]


@SEEDED
@given(st.text(alphabet="abA.,“” \t\n\r\u3000猫。"), st.booleans())
def test_only_white_space_changes(text, join_lines):
    result = tidy(text * 3, join_lines=join_lines)
    assert "".join(result.split()) == "".join(text.split()) * 3


@SEEDED
@given(st.text())
def test_any_text_comes_out_with_single_spaces_and_no_blank_lines(text):
    result = tidy(text)
    assert not result or all(line and line == " ".join(line.split()) for line in result.split("\n"))


def test_a_text_that_cuts_no_word_keeps_its_hyphens():
    text = wrapped(LETTER * 2, 40) + "\n\nThe clerk, who has the ledgers in safe-\nkeeping, is away."
    assert "safe-keeping" in tidy(text)
