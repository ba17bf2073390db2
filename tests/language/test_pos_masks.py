import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from penmark.errors import PenmarkError
from penmark.language import pos_masks, tagging
from penmark.language.pos_masks import END, PosMasker, mask_sentences


@pytest.mark.parametrize(
    ("language", "sentence", "expected"),
    [
        ("en", "She won’t paint Mary's 3 old boats!", "she wo n't ‹verb› ‹name› 's ‹number› ‹adjective› ‹noun› !"),
        ("ja", "彼は東京で手紙を読んでいた。", "彼 は ‹名詞:固有名詞› で ‹名詞:一般› を ‹動詞:連用タ接続› で い た 。"),
    ],
)
def test_content_words_become_their_class(language, sentence, expected):
    assert [shown for shown, _, _ in next(mask_sentences([sentence], language))] == expected.split()


def test_spans_point_into_the_text_and_uncapitalised_sentences_end():
    text = "the dog ran.  it fell\nWe left."
    (masked,) = PosMasker("en").mask([text])
    words = ["|" if symbol == END else text[a:b] for symbol, (a, b) in zip(masked.symbols, masked.spans, strict=True)]
    assert " ".join(words) == "the dog ran . | it fell | We left . |"


def test_a_sentence_is_tagged_once(monkeypatch):
    masker = PosMasker("ja")
    (first,) = masker.mask(["山を見た。川を見た。"])
    monkeypatch.delattr(pos_masks, "mask_sentences")
    assert masker.mask(["川を見た。"])[0].symbols.tolist() == first.symbols[6:].tolist()


def test_a_failed_download_names_the_command_and_leaves_nothing(monkeypatch, tmp_path):
    async def offline(scratch):
        raise OSError("no route")

    monkeypatch.setattr(tagging, "find_spec", lambda name: None)
    monkeypatch.setattr(tagging, "user_cache_path", lambda name: tmp_path)
    monkeypatch.setattr(tagging, "_download", offline)

    async def from_a_notebook():
        tagging.fetch_english_model()

    with ThreadPoolExecutor() as pool, pytest.raises(PenmarkError, match=r"penmark setup.*no route"):
        pool.submit(asyncio.run, from_a_notebook()).result()
    assert not list(tmp_path.iterdir())
