"""One message, whatever file it came in, to a document."""

import re
from typing import NamedTuple

from penmark.errors import PenmarkError
from penmark.intake.authors import clean_name
from penmark.intake.document import Document
from penmark.intake.formats.mail.body import own_words
from penmark.intake.limits import check_length
from penmark.intake.omissions import Piece, kept, locate
from penmark.intake.tidying import tidy

# Japanese mail is wrapped by hand at the ends of phrases, so its lines share no width.
_PHRASE_BREAK = re.compile(
    r"(?<=[^\n]{9}[ぁ-ヿ一-鿿、])(?<![様殿位ねよ笑])(?<!さん|さま|御中|です|ます|した|さい|せん)[ 　]*\n"
    r"(?=[ぁ-ヺ一-鿿「\d](?:[^\n。？！]{0,80}\n(?!\n)){0,5}[^\n。？！]{0,80}[。？！])"
)


class Letter(NamedTuple):
    name: str
    address: str
    date: str | None
    body: list[Piece]


def to_document(identifier: str, letter: Letter, join_lines: bool) -> Document:
    """A bare forward gives an empty text, so that its passages can still be seen and restored."""
    sender = clean_name(letter.name.strip("'\" ")) or clean_name(letter.address.lower())
    pieces = list(own_words(letter.body, (sender or "").partition("@")[0]))
    words = kept(pieces)
    check_length(len(words))
    text = tidy(_PHRASE_BREAK.sub("", words) if join_lines and not words.isascii() else words, join_lines=join_lines)
    left_out = locate(pieces, text)
    if not text and not left_out:
        raise PenmarkError("empty: the message holds no text")
    return Document(identifier, text, sender, letter.date, left_out, "email")
