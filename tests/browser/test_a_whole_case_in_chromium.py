import subprocess
import sys
import zipfile

import pypdfium2
from benchmarks.dashboard import choose, go, list_options, press, redrawing, visit
from casework import mbox, whatsapp
from playwright.sync_api import expect
from writers import digest


def test_from_the_files_to_the_report(restartable, shelf, tab, tmp_path):
    letters = [
        (name, digest(name.split()[1].lower(), n).text) for name in ("Thomas Jefferson", "U. Grant") for n in range(4)
    ]
    disputed = "\n".join(digest("jefferson", 5).text.split(". ", 6))
    files = {
        "inbox.mbox": mbox([*letters, ("No One", disputed)]),
        "WhatsApp Chat with Bo.txt": whatsapp("jackson", "森尾 <b>$x$</b>"),
    }

    with restartable() as running:
        visit(tab, running.address)
        go(tab, "Evidence")
        tab.get_by_role("button", name="New case").click()
        tab.get_by_label("Name of the case").fill("手紙の件")
        press(tab, "Create")
        uploads = [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()]
        with redrawing(tab):
            tab.get_by_label("Files or zips").locator("input[type=file]").set_input_files(uploads)
        press(tab, "Add to the case")
        expect(tab.get_by_role("cell", name="森尾 <b>$x$</b>", exact=True).first).to_be_visible()
        expect(tab.locator(".pm-reason").first).to_be_visible()

        for sender, role in (("No One", "questioned"), ("Bo", "unused")):
            (exhibit,) = (one for one in shelf.open("手紙の件").state().exhibits if one.document.author == sender)
            choose(tab, "Look at", exhibit.title)
            tab.get_by_label("Author", exact=True).fill("")
            list_options(tab, "Role", role)
            tab.get_by_role("option", name=role).click()
            press(tab, "Save the labels")
            expect(tab.get_by_role("cell", name=role, exact=True)).to_be_visible()
        (questioned,) = shelf.open("手紙の件").state().with_role("questioned")

        statements = []
        for title in ("Who wrote it?", "Did one person write both?", "Where does the writer change?"):
            go(tab, title)
            if "both" in title:
                choose(tab, "Known writer", "Thomas Jefferson")
            choose(tab, "A document of the case", questioned.title)
            expect(tab.get_by_role("heading", name="How far to trust it")).to_be_visible()
            statements.append(tab.locator(".pm-lead").inner_text())
        assert statements[0].startswith("Thomas Jefferson is the likeliest")

    with restartable() as running:
        visit(tab, running.address)
        go(tab, "Evidence")
        choose(tab, "Open case", "手紙の件")
        tab.reload()
        expect(tab.get_by_role("cell", name="questioned", exact=True)).to_be_visible()
        tab.get_by_role("tab", name="Notes and report").click()
        with tab.expect_download() as download:
            tab.get_by_role("button", name="Download the report").click()
        zipfile.ZipFile(download.value.path()).extractall(tmp_path)

    last_hash = shelf.open("手紙の件").state().last_hash
    tab.set_content((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert tab.locator(".answer").all_inner_texts() == statements
    drawn = tab.evaluate("Promise.all([...document.images].map(image => image.decode().then(() => 1)))")
    assert len(drawn) == 6
    pages = pypdfium2.PdfDocument(tmp_path / "report.pdf")
    printed = "".join(page.get_textpage().get_text_range() for page in pages)
    assert "手紙の件" in printed and last_hash in printed
    subprocess.run([sys.executable, "-m", "penmark", "case", "verify", "手紙の件", "--hash", last_hash], check=True)
