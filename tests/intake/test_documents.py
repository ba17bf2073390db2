"""ODT, RTF, HTML, Aozora Bunko and scanned pages. The prose is model-written."""

import io
import json
from pathlib import Path

import pypdfium2
import pytest
from intake.builders import odt_of, only_document, only_text, reasons, saved, with_everything, zip_of

from penmark.cli.read import _record
from penmark.intake import read_bytes

SAMPLES = Path(__file__).parent / "samples"


def test_odt():
    body = (
        '<text:tracked-changes><text:changed-region text:id="c"><text:deletion><text:p>very </text:p></text:deletion>'
        "</text:changed-region></text:tracked-changes><text:h>Quay</text:h>"
        '<text:p>A<text:s/><text:change text:change-id="c"/>'
        "<text:span>old</text:span> wall<office:annotation><text:p>Sure?</text:p></office:annotation>.</text:p>"
        "<text:p><text:ruby><text:ruby-base>猫</text:ruby-base><text:ruby-text>ねこ</text:ruby-text></text:ruby></text:p>"
    )
    styles = "<style:master-page><style:header><text:p>Draft</text:p></style:header></style:master-page>"
    meta = "<meta:initial-creator>Ann</meta:initial-creator><meta:creation-date>2024-03-04T10:00</meta:creation-date>"
    document = only_document("a.odt", odt_of(body, styles=styles, meta=meta))
    assert document.text == "Quay\nA old wall.\n猫"
    assert with_everything(document) == "Draft\nQuay\nA very old wallSure? .\n猫ねこ"
    assert (document.author, document.claimed_author, document.claimed_date) == (None, "Ann", "2024-03-04")


def test_rtf():
    document = only_document(
        "a.doc",
        r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}{\f1\fcharset128 Mincho;}}{\info{\title T}{\author Ann}"
        r"{\creatim\yr2024\mo3\dy4}{\revtim\yr2025\mo1\dy1}}{\*\generator X;}{\header Draft\par}\f0 Zo\'eb\rquote s "
        r"{\deleted very }\{old\} \u8364?5 \u-10179?\u-8704?{\v secret}{\pict\bin2 }}}\par{\f1\'95\'5c}"
        r"{\field{\*\fldinst EQ \\o\\ad(\\s\\up 9({\f1\'82\'cb}),{\f1\'94\'4c})}{\fldrslt}}}",
    )
    assert document.text == "Zoë’s {old} €5 😀\n表猫"
    cuts = {"running header": "Draft", "deleted tracked text": "very", "hidden text": "secret", "ruby": "ね"}
    assert reasons(document) == cuts
    assert (document.claimed_author, document.claimed_date) == ("Ann", "2024-03-04")


def test_html():
    document = only_document(
        "a.txt",
        "<!DOCTYPE html><title>T</title><meta name=author content=Ann><style>p{}</style><nav><a>Home</a></nav><article>"
        "<header><h1>Quay</h1></header><p>An <del>very </del><b>old</b>\n wall &amp; gate<p><ruby>猫<rp>("
        "<rt>ねこ</ruby>だ\nよ。<p hidden>Secret</article><footer>© Trust</footer><script>x()</script>",
    )
    assert document.text == "Quay\nAn old wall & gate\n猫だよ。"
    assert list(reasons(document).values()) == ["Home", "very", "ねこ", "Secret", "© Trust"]
    assert (document.author, document.claimed_author) == (None, "Ann")


def test_markdown_says_what_it_left_out():
    document = only_document("a.md", "---\na: b\n---\nSee ![a map](m.png) here.\n\n```\nrun()\n```\n\nEnd.")
    assert reasons(document) == {"front matter": "---\na: b\n---", "picture": "a map", "code": "run()"}


@pytest.mark.parametrize(
    ("first_printing", "year"),
    [
        ("", None),
        ("初出：「港」\n　　　1918（大正7）年1月\n", "1918"),
        ("初出：「港」大正元年\n", "1912"),
        ("初出：不詳\n", None),
    ],
)
def test_aozora_is_dated_by_first_printing_only(first_printing, year):
    colophon = (
        f"底本：「集」\n　　　1955（昭和30）年\n{first_printing}入力：見本\n2001年1月1日公開\n青空文庫作成ファイル：\n"
    )
    text = f"港\n副題\n霧島野枝太\n\n　※［＃「目＋匡」、第3水準1-88-81］《まぶた》と〔cafe'〕、いろ／＼。\n\n{colophon}"
    page = (
        '<div class="metadata"><h1 class="title">港</h1><h2 class="author">霧島野枝太</h2></div><div class="main_text">'
        '<ruby><rb><img class="gaiji" alt="※(「目＋匡」、第3水準1-88-81)"/></rb><rt>まぶた</rt></ruby>とcaf&eacute;、'
        f'いろ／＼。</div><div class="bibliographical_information">{colophon.replace(chr(10), "<br />")}</div>'
    )
    files = {"a.zip": zip_of({"a.txt": text.encode("cp932"), "fig1_01.png": b"\x89PNG"}), "a.html": page}
    for name, data in files.items():
        document = only_document(name, data)
        assert (document.author, document.date, document.text) == ("霧島野枝太", year, "眶とcafé、いろ〳〵。")


def test_a_translations_author_is_only_a_claim():
    book = "Author: Ann\nTranslator: Bo\n\n*** START OF THIS PROJECT GUTENBERG EBOOK A ***\n\nIt was _very_ late.\n"
    for text in (book, "港\nアン\n森訳\n\n　夜《よる》だ。\n\n底本：「集」\n"):
        document = only_document("a.txt", text)
        assert document.author is None
        assert document.claimed_author in ("Ann", "アン")
    assert only_text("a.txt", book) == "It was very late."


def test_scanned_pages_among_text_are_named():
    pdf = pypdfium2.PdfDocument(io.BytesIO((SAMPLES / "flood_essay.pdf").read_bytes()))
    pdf.import_pages(pypdfium2.PdfDocument(SAMPLES / "scanned_letter.pdf"), index=1)
    pdf.new_page(595, 842)
    batch = read_bytes("a.pdf", saved(pdf))
    assert "scanned image) on 1 of 5 pages (2)" in batch.failures[0].cause
    assert reasons(batch.documents[0])["scanned page"] == "[page 2]"


def test_printed_metadata_does_not_come_back_as_a_label():
    record = _record(only_document("a.docx", (SAMPLES / "tracked_changes.docx").read_bytes()))
    assert (record["author"], record["unconfirmed"]) == ("Leonie Marchbanks", ["author", "date"])
    assert only_document("a.jsonl", json.dumps(record)).author is None


def test_columns_can_be_named():
    table = b"Survey\nWho;Remarks;Name\nAnn;Yes, quite.;x\n"
    assert read_bytes("a.csv", table).failures[0].columns == ("Who", "Remarks", "Name")
    document = only_document("a.csv", table, columns={"text": "remarks", "author": "Who"})
    assert (document.author, document.text) == ("Ann", "Yes, quite.")
    assert only_document("a.csv", table, columns={"text": "Remarks", "author": ""}).author is None
    assert "no column 'Notes'" in read_bytes("a.csv", table, columns={"text": "Notes"}).failures[0].cause
    both = read_bytes("a.zip", zip_of({"a.csv": table, "b.csv": "text\nNo."}), columns={"text": "Remarks"})
    assert [document.text for document in both.documents] == ["Yes, quite.", "No."]
