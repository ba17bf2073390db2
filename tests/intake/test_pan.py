import pytest

from penmark import PenmarkError
from penmark.intake.pan import is_pan_folder, read_pan_folder


def test_problems_come_in_order_of_number_with_their_lines_and_truth(tmp_path):
    assert not is_pan_folder(tmp_path)
    (tmp_path / "problem-10.txt").write_bytes(b"One line\r\nwrapped\rhere\r\n")
    (tmp_path / "problem-2.txt").write_bytes("“Café”, she said.\nNo.".encode())
    (tmp_path / "truth-problem-2.json").write_text('{"changes": [1]}')
    second, tenth = read_pan_folder(tmp_path)
    assert (second.id, second.lines, second.truth) == ("problem-2", ["“Café”, she said.", "No."], {"changes": [1]})
    assert (tenth.lines, tenth.truth) == (["One line", "wrapped\rhere"], None)


@pytest.mark.parametrize(
    ("text", "truth", "message"),
    [("Words.", "{", "truth-problem-1.json: not valid"), ("Words.", "[]", "object"), ("", "{}", "problem-1.txt: ")],
)
def test_a_bad_file_is_named(tmp_path, text, truth, message):
    (tmp_path / "problem-1.txt").write_text(text)
    (tmp_path / "truth-problem-1.json").write_text(truth)
    with pytest.raises(PenmarkError, match=message):
        read_pan_folder(tmp_path)
