"""Seeded random inputs. PENMARK_FUZZ_ROUNDS makes the search longer."""

import os
import random
import re
from pathlib import Path

import pytest
from intake.builders import LETTER, msg_of, odt_of, with_everything, wrapped

from penmark.intake import Document, read_bytes, tidy
from penmark.intake.omissions import Cut, cut_spans, kept, locate, whole

ROUNDS = int(os.environ.get("PENMARK_FUZZ_ROUNDS", "40"))
SAMPLES = Path(__file__).parent / "samples"
SEEDS = {
    **{
        path.name: path.read_bytes()
        for pattern in ("*.eml", "*.mbox", "*hat*.txt", "*LINE*", "aozora*", "gutenberg*")
        for path in sorted(SAMPLES.glob(pattern))
    },
    "a.rtf": rb"{\rtf1\ansicpg932{\fonttbl{\f1\fcharset128 M;}}{\header H}\uc1 a\u233?\'95\'5c{\deleted b}\bin1 x\par}",
    "a.html": b"<nav>a</nav><p>b<del>c</del><pre>d\n e</pre><ruby>f<rt>g</rt></ruby><img class=gaiji alt=1-2-3>",
    "a.msg": msg_of({"0C1A001F": "Ann", "1000001F": "Yes.\r\n> No."}),
    "a.odt": odt_of("<text:p>a<text:note><text:p>b</text:p></text:note></text:p>"),
    "a.md": b"---\na: b\n---\n# T\n![a](b) c\n```\nd\n```\n",
    "desktop.txt": b"2024.03.04 Monday\n10:02 Ann Lee Hi\n10:03 Bo Stickers\n10:04 Bo Ok\n10:06 Ann Lee Bye\n",
}
SPLICES = [*map(str.encode, '\n\r\t\0 >:"{}\\<-9=?\u200e\u0301《［＃😀'), b"\xff"]


def mutated(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 8)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice([b"", rng.choice(SPLICES), data[other : other + rng.randint(1, 80)], rng.randbytes(1)])
        data[at : at + rng.choice([0, 1, len(new), 30])] = new
    return bytes(data)


@pytest.mark.parametrize("name", SEEDS)
def test_any_damage_gives_sound_documents_or_a_cause(name):
    rng = random.Random(name)
    for _ in range(ROUNDS):
        batch = read_bytes(name, mutated(SEEDS[name], rng))
        assert batch.documents or batch.failures
        for document in batch.documents:
            places = [0, *(passage.at for passage in document.left_out), len(document.text)]
            assert places == sorted(places)
            assert all(passage.text.strip() and passage.reason for passage in document.left_out)
            assert f"{document.id}{document.author}{with_everything(document)}".encode()


def test_restoring_every_cut_gives_the_words_in_their_order():
    rng = random.Random(1)
    for _ in range(ROUNDS):
        text = wrapped(LETTER, rng.randint(30, 90))
        bounds = sorted(rng.sample(range(len(text)), 12))
        spans = [(start, stop, "cut") for start, stop in zip(bounds[::2], bounds[1::2], strict=True)]
        pieces = list(cut_spans([text[:200], text[200:]], spans))
        assert whole(pieces) == text
        assert whole(p for p in pieces if isinstance(p, Cut)) == "".join(text[a:b] for a, b, _ in spans)
        tidied = tidy(kept(pieces))
        restored = with_everything(Document("a", tidied, left_out=locate(pieces, tidied)))
        assert re.sub(r"[\s-]", "", restored) == re.sub(r"[\s-]", "", text)
