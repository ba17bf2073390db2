import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from intake.builders import LETTER, compound_file, docx_of, only_cause, only_text, pdf_of, saved, wrapped, zip_of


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
        ("a.rtf", r"{\rtf1 Words", "breaks off"),
        ("a.rtf", "{\\rtf1" + "{" * 2_000, "over the limit"),
        ("a.html", "<div>" * 3_000, "over the limit"),
        ("a.eml", "Just words.", "not an e-mail"),
        ("a.eml", "From: a@example.com\nContent-Type: application/pkcs7-mime\n\nAAAA", "encrypted"),
        ("a.doc", compound_file({"WordDocument": b"x"}), "save it as DOCX"),
        ("a.odt", zip_of({"content.xml": "<a/>"}), "not an OpenDocument text"),
        ("a.odt", zip_of({"content.xml": "?", "META-INF/manifest.xml": "<a><encryption-data/></a>"}), "password"),
        ("a.pst", b"!BDN", "PST"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_refusals_name_their_cause(name, data, cause):
    assert cause in only_cause(name, data)
