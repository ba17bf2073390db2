"""Evidence for tests of cases. The messages' wording is the presidents', or model-written."""

import json
import textwrap

from writers import digest

from penmark.cases.files import handed

REPLY = (
    b"From: Ann Lee <ann@example.org>\nDate: Tue, 5 Mar 2024 10:00:00 +0000\nSubject: Keys\n\n"
    b"I left the keys under the mat. Please do not lose them again.\nThe boiler man comes at noon.\n\n"
    b"On Mon, 4 Mar 2024 at 09:00, Bo <bo@example.org> wrote:\n> Where are the keys?\n"
)


def table_of(documents, name="texts.jsonl"):
    rows = ({"id": one.id, "author": one.author, "text": one.text} for one in documents)
    return handed(name, "\n".join(map(json.dumps, rows)).encode())


def mbox(messages):
    """`messages` has a sender and a text for each."""
    return "".join(
        f"From x@example.org Tue Mar  5 10:00:00 2024\n"
        f"From: {sender} <{sender.split()[0].lower()}{len(sender)}@example.org>\n"
        f"Date: Tue, 5 Mar 2024 10:{minute:02}:00 +0000\nSubject: Note {minute}\n"
        "Content-Type: text/plain; charset=utf-8\n\n"
        + "\n\n".join(textwrap.fill(paragraph, 72).replace("\nFrom ", "\n>From ") for paragraph in text.split("\n"))
        + "\n\nOn Mon, 4 Mar 2024 at 09:00, Bo <bo@example.org> wrote:\n> What do you make of it?\n\n"
        for minute, (sender, text) in enumerate(messages)
    ).encode()


def whatsapp(president, sender):
    sentences = [sentence for number in (0, 1, 2) for sentence in digest(president, number).text.split(". ")]
    lines = (f"25/03/2024, 10:{at % 60:02} - {sender}: {sentence}." for at, sentence in enumerate(sentences))
    return "\n".join([*lines, "25/03/2024, 11:00 - Bo: noted"]).encode()
