"""Invented prose, and small files that hold it."""

import io
import textwrap
import zipfile

import docx

from penmark.intake import read_bytes

LETTER = [
    "Dear Mrs Orme,",
    "I have gone through the harbour accounts twice, and I cannot make the figures for the dredging agree "
    "with what the contractor says that he was paid. The difference is small. It is also the same sum in "
    "each of three years, which is what troubles me.",
    "“Is it theft?” asked Nina.",
    "“I doubt it.”",
    "My own guess is that a well-meaning clerk copied one line forward without reading it, and that "
    "everybody since has trusted the clerk. I should like to see the original ledgers before the "
    "committee meets in Falmouth, if you can spare the key for an afternoon.",
    "Yours sincerely,",
    "Tom Reeve",
]
DIARY = [
    "今朝は早く目が覚めたので、港まで歩いてみた。風は冷たかったが、漁船が戻ってくるところを見られて、"
    "少し得をした気分になった。帰りにパンを二つ買って、一つは歩きながら食べてしまった。",
    "「早いね」",
    "隣の人にそう言われて、毎朝のことだという顔をしておいた。明日も起きられるかどうかは、自分でもまったく"
    "分からないのだけれど、目覚まし時計だけは合わせておこうと思う。",
]


def wrapped(paragraphs, width, *, between="\n\n", indent=""):
    return between.join(textwrap.fill(text, width, initial_indent=indent) for text in paragraphs)


def only_text(name, data, **options):
    batch = read_bytes(name, data.encode() if isinstance(data, str) else data, **options)
    assert batch.failures == ()
    (document,) = batch.documents
    return document.text


def only_cause(name, data):
    batch = read_bytes(name, data.encode() if isinstance(data, str) else data)
    assert batch.documents == ()
    (failure,) = batch.failures
    return failure.cause


def saved(office_file):
    buffer = io.BytesIO()
    office_file.save(buffer)
    return buffer.getvalue()


def docx_of(paragraphs):
    document = docx.Document()
    for text in paragraphs:
        document.add_paragraph(text)
    return saved(document)


def zip_of(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def pdf_of(paragraphs, width, *, gap=0, indent=0, lines_a_page=9):
    """Helvetica on a 14-point leading, under a running head and over a page number."""
    lines = [
        (indent if i == 0 else 0, gap if i == 0 else 0, line)
        for text in paragraphs
        for i, line in enumerate(textwrap.wrap(text, width))
    ]
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica"]
    objects[2] += "/Encoding/WinAnsiEncoding>>"
    kids = []
    starts = range(0, len(lines), lines_a_page)
    for number, start in enumerate(starts, 1):
        placed, y = [(300, 40, f"Page {number}")], 740
        if len(starts) > 1:
            placed.append((72, 790, "Harbour Trust papers"))
        for shift, space, line in lines[start : start + lines_a_page]:
            y -= 14 + space
            placed.append((72 + shift, y, line))
        stream = "".join(f"BT/F 10 Tf {x} {y} Td<{text.encode('cp1252').hex()}>Tj ET\n" for x, y, text in placed)
        objects.append(f"<</Length {len(stream)}>>stream\n{stream}endstream")
        objects.append(
            "<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>"
            f"/Contents {len(objects)} 0 R>>"
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/Kids[{' '.join(kids)}]/Count {len(kids)}>>"
    body = "".join(f"{i} 0 obj\n{content}\nendobj\n" for i, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()
