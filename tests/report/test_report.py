import base64
import hashlib

import lxml.html
import pypdfium2
import pytest
from casework import REPLY, table_of
from writers import JAPANESE_HABITS, digest, japanese

from penmark import Attributor, Document, Segmenter, Verifier
from penmark.cases import Shelf, runs
from penmark.cases.files import handed
from penmark.report import findings, report_files
from penmark.report.blocks import text

HOSTILE = '<b>x</b> $y$ *z* #read("a") =1+1'
NOTES = "被疑者の手紙と照合した。\n<script>alert(1)</script> \x07"
SECTIONS = ["Question and propositions", "Exhibits", "Method", "Findings", "Limits", "Analyst's notes", "Log of runs"]


def keep(case, analysis, inputs, result, account):
    runs.log_finding(case, runs.log_run(case, analysis, inputs, [result]), 0, account)


@pytest.fixture(scope="module")
def case(tmp_path_factory):
    case = Shelf(tmp_path_factory.mktemp("cases")).create(f"脅迫状の件 {HOSTILE}")
    names = dict(zip(JAPANESE_HABITS, ("森尾さやか", "山田太郎", HOSTILE), strict=True))
    known = [Document(f"{name}/{n}", japanese(writer, n), name) for writer, name in names.items() for n in range(4)]
    letter = Document("脅迫状.txt", japanese("丁寧", 9))
    polk = [Document(f"polk/{n}", digest("polk", n).text, "Polk") for n in range(2)]
    essay = Document("essay", digest("polk", 2).text)
    case.add([table_of([*known, letter, *polk, essay]), handed("keys.eml", REPLY), handed("empty.txt", b"")])
    case.exclude([17], "The boiler man comes at noon.", "dictated by Bo")
    case.write_notes(question="誰が書いたか。", first_proposition="Morio wrote it.", notes=NOTES, analyst="R. Okafor")

    attributor, inputs = Attributor().fit(known), {"known": known, "questioned": [letter]}
    runs.run(case, "attribution", inputs | {"known": known[4:]}, method="cosine-delta", outsider_prior=0)
    (result,) = attributor.predict(letter)
    account = findings.of_attribution(result, attributor.explain(letter), attributor.validate_answer(result))
    keep(case, "attribution", inputs, result, account)
    verifier = Verifier()
    ratio = verifier.verify(polk, essay)
    account = findings.of_verification(ratio, verifier.explain(polk, essay))
    keep(case, "verification", {"known": polk, "questioned": [essay]}, ratio, account)
    changes = Segmenter("forest-kmeans", unit="sentence").segment(essay)
    keep(case, "segmentation", {"questioned": [essay]}, changes, findings.of_segmentation(changes, [text("Trials.")]))
    case.label([14], date="1845")
    return case


@pytest.fixture(scope="module")
def files(case):
    return report_files(case)


@pytest.fixture(scope="module")
def page(files):
    return lxml.html.fromstring(files["report.html"].decode())


@pytest.fixture(scope="module")
def pdf(files):
    return pypdfium2.PdfDocument(files["report.pdf"])


def squeezed(words):
    return "".join(words.replace("\u200b", "").split())


def test_both_formats_say_everything(case, page, pdf):
    state = case.state()
    with case.transaction() as store:
        statements = [store.get_json(run.body["results"])[0]["statement"] for run in state.entries("run")]
    wanted = [
        *SECTIONS,
        *statements,
        *("Disguise", "Editing", "Translation", "Machine-written text", "Time gap", "extremely strong support"),
        *("誰が書いたか。", "被疑者の手紙と照合した。", "Morio wrote it.", "R. Okafor", HOSTILE, "<script>alert(1)"),
        *("dictated by Bo", "held-out trials", "Cllr", "covers this case's runs only", "empty.txt"),
        hashlib.sha256(REPLY).hexdigest(),
        state.last_hash,
    ]
    for words in (page.body.text_content(), "".join(sheet.get_textpage().get_text_range() for sheet in pdf)):
        assert [phrase for phrase in wanted if squeezed(phrase) not in squeezed(words)] == []


def test_a_run_that_disagreed_stands_beside_the_finding(page):
    (row,) = page.xpath("//tr[td='DIFFERS']")
    assert "Cosine Delta" in row.text_content()


def test_only_the_finding_whose_texts_were_edited_afterwards_is_marked(page):
    (note,) = page.xpath("//p[contains(., 'edited or relabelled later')]")
    assert note.xpath("preceding-sibling::h3[1]")[0].text.startswith("Did one person write both?")


def test_the_html_is_self_contained_and_names_stay_text(page):
    assert not page.xpath("//script | //link | //b | //a")
    sources = page.xpath("//@src")
    assert len(sources) == 6
    drawings = [lxml.etree.fromstring(base64.b64decode(x.removeprefix("data:image/svg+xml;base64,"))) for x in sources]
    assert {HOSTILE, "森尾さやか"} <= set(drawings[0].itertext())


def test_japanese_is_drawn_from_an_embedded_font(files, pdf):
    assert b"IPAexGothic" in files["report.pdf"]
    sheet, scale = pdf[0], 2
    letters, picture = sheet.get_textpage(), sheet.render(scale).to_pil().convert("L")
    shapes = set()
    for letter in "脅迫状":
        left, bottom, right, top = letters.get_charbox(letters.search(letter).get_next()[0])
        box = (left, sheet.get_height() - top, right, sheet.get_height() - bottom)
        shapes.add(picture.crop([scale * edge for edge in box]).resize((5, 5)).point(lambda v: v // 64).tobytes())
    assert len(shapes) == 3, "a missing glyph would be the same box each time"


def test_an_empty_case_has_a_report(shelf):
    assert b"The case holds no files." in report_files(shelf.create("Empty"))["report.html"]
