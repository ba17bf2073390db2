"""Invented prose, and small files that hold it."""

import io
import struct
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


def only_document(name, data, **options):
    batch = read_bytes(name, data.encode() if isinstance(data, str) else data, **options)
    assert batch.failures == ()
    (document,) = batch.documents
    return document


def only_text(name, data, **options):
    return only_document(name, data, **options).text


def with_everything(document):
    text = document.text
    for passage in reversed(document.left_out):
        text = text[: passage.at] + passage.text + text[passage.at :]
    return text


def reasons(document):
    return {passage.reason: passage.text.strip() for passage in document.left_out}


def compound_file(streams):
    """A version 3 compound file, as [MS-CFB] lays out, with its few short streams in the mini stream."""
    end, free = 0xFFFFFFFE, 0xFFFFFFFF

    def padded(data, size, filler=b"\0"):
        return data + filler * (-len(data) % size)

    def chain(start, count):
        return [*range(start + 1, start + count), end]

    def entry(name, kind, right, child, start, size):
        wide = f"{name}\0".encode("utf-16-le")
        return struct.pack("<64sHBBIII36xIQ", wide, len(wide), kind, 1, free, right, child, start, size)

    mini, mini_table, entries = b"", [], b""
    for number, (name, data) in enumerate(streams.items(), 1):
        entries += entry(name, 2, number + 1 if number < len(streams) else free, free, len(mini) // 64, len(data))
        mini_table += chain(len(mini) // 64, -(-len(data) // 64))
        mini += padded(data, 64)
    listing, body = -(-(len(entries) + 128) // 512), -(-len(mini) // 512)
    table = [0xFFFFFFFD, end, *chain(2, listing), *chain(2 + listing, body)]
    header = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + struct.pack(
        "<16x5H6x10I", 0x3E, 3, 0xFFFE, 9, 6, 0, 1, 2, 0, 4096, 1, 1, end, 0, 0
    )
    tables = [header, *(struct.pack(f"<{len(numbers)}I", *numbers) for numbers in (table, mini_table))]
    root = entry("Root Entry", 5, free, 1, 2 + listing, len(mini))
    return b"".join(padded(part, 512, b"\xff") for part in tables) + padded(root + entries, 512) + padded(mini, 512)


def msg_of(properties, submitted=133_540_000_000_000_000):
    streams = {"__properties_version1.0": bytes(32) + struct.pack("<HHIQ", 0x40, 0x39, 0, submitted)}
    for tag, value in properties.items():
        streams[f"__substg1.0_{tag}"] = value.encode("utf-16-le") if isinstance(value, str) else value
    return compound_file(streams)


def odt_of(body, **parts):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "text", "style", "meta")
    )
    parts["content"] = f"<office:body><office:text>{body}</office:text></office:body>"
    return zip_of({f"{name}.xml": f"<office:document {spaces}>{xml}</office:document>" for name, xml in parts.items()})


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
