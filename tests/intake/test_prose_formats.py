import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from intake.builders import LETTER, docx_of, only_cause, only_text, pdf_of, saved, wrapped, zip_of


@pytest.mark.parametrize("width", [45, 60, 72, 90])
def test_the_container_does_not_matter(width):
    files = {
        "windows.txt": wrapped(LETTER, width).replace("\n", "\r\n").encode("cp1252"),
        "unicode.TXT": "\n".join(LETTER).encode("utf-16"),
        "wrapped.md": wrapped(LETTER, width),
        "indented.md": wrapped(LETTER, width, between="\n", indent="    "),
        "unwrapped.md": "\n".join(LETTER),
        "letter.docx": docx_of(LETTER),
        "pasted.docx": docx_of(wrapped(LETTER, width).split("\n")),
        "misnamed.txt": docx_of(LETTER),
        "spaced.pdf": pdf_of(LETTER, width, gap=8, lines_a_page=40),
        "indented.pdf": pdf_of(LETTER, width, indent=18),
    }
    texts = {name: only_text(name, data) for name, data in files.items()}
    assert texts == dict.fromkeys(files, "\n".join(LETTER))


def test_markdown_keeps_prose_and_drops_markup():
    markup = (
        "---\ntitle: Notes\n---\n# The *old* quay\n\nSee [the plan](plan.html) &amp; **weep**, 2 * 3"
        "![a map](map.png).\n\n```\nprint(1)\n```\n\n<!-- draft -->\n\n- one\n- two\n\n> Quoted.\n\n"
        "| a | b |\n|---|---|\n| c | d |\n\n<p>Tagged <b>text</b>.</p>\n"
    )
    assert only_text("a.md", markup).split("\n") == [
        *["The old quay", "See the plan & weep, 2 * 3.", "one", "two", "Quoted."],
        *["a", "b", "c", "d", "Tagged text."],
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_lines_are_kept_on_request(name):
    text = wrapped(LETTER[1:2], 40)
    assert only_text(name, text, join_lines=False) == text


def test_docx_leaves_out_moved_hidden_and_ruby_text():
    document = docx.Document()
    paragraph = (
        f"<w:p {nsdecls('w')}><w:moveFrom><w:r><w:t>gone</w:t></w:r></w:moveFrom>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:instrText>PAGE</w:instrText></w:r>"
        "<w:r><w:ruby><w:rt><w:r><w:t>ねこ</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>猫</w:t></w:r>"
        "</w:rubyBase></w:ruby></w:r><w:moveTo><w:r><w:t>だ。</w:t></w:r></w:moveTo></w:p>"
    )
    document.element.body.insert(0, parse_xml(paragraph))
    assert only_text("a.docx", saved(document)) == "猫だ。"


def test_the_encoding_is_judged_on_the_whole_file():
    assert only_text("a.txt", "Plain words here.\n" * 15_000 + "Zoë’s café.").endswith("Zoë’s café.")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.txt", " \r\n\t", "empty"),
        ("a.md", "<!-- nothing -->", "empty"),
        ("a.pdf", "Just words.", "not a PDF"),
        ("a.docx", "Just words.", "not the kind of file"),
        ("a.zip", "Just words.", "damaged"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password-protected"),
        ("a.txt", r"{\rtf1 Words}", "RTF files are not supported"),
        ("a.eml", "From: ann@example.com\n\nWords.", "e-mail files are not supported"),
        ("a.txt", "From: ann@example.com\r\nMIME-Version: 1.0\r\n\r\nWords.", "e-mail"),
        ("a.txt", "<!DOCTYPE html><p>Words.", "HTML"),
        ("a.odt", zip_of({"content.xml": "<a/>"}), "OpenDocument"),
        ("a.txt", "3/4/24, 7:02 PM - Ann: hi\n3/4/24, 7:03 PM - Bo: hello", "WhatsApp"),
        ("a.txt", "Title\n\n*** START OF THE PROJECT GUTENBERG EBOOK ***\nWords.", "Gutenberg"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals_name_their_cause(name, data, cause):
    assert cause in only_cause(name, data)
