import json

from benchmarks.dashboard import prepared, press, upload, visit
from playwright.sync_api import expect
from writers import digest

from penmark import Attributor, Document

WRITERS = ("jefferson", "jackson", "grant", "roosevelt-26")


def test_five_tabs_at_once_get_their_own_answers_and_see_only_their_own_text(server, window, known, tmp_path):
    """Every tab has files of the same names. The first two share their candidates, and so one fitted model."""
    tabs, expected = [prepared(window.new_page()) for _ in range(5)], []
    for number, tab in enumerate(tabs):
        team = f"team{max(number, 1)}"
        candidates = [Document(one.id, one.text[:2500], f"{one.author} of {team}") for one in known]
        text = f"Codeword{number} {digest(WRITERS[number % 4], 3, 400 + 50 * number).text}"
        expected.append(Attributor().fit(candidates).predict(text)[0].statement)
        table = tmp_path / str(number) / "known.jsonl"
        table.parent.mkdir()
        table.write_text("\n".join(json.dumps({"author": one.author, "text": one.text}) for one in candidates))
        visit(tab, server)
        tab.get_by_role("button", name="Start with your own texts").first.click()
        expect(tab.locator(".pm-step")).to_be_visible()
        press(tab, "Paste")
        upload(tab, "A zip with a folder", table)
        expect(tab.get_by_text("4 candidates, 24 known texts")).to_be_visible()
        tab.get_by_label("The questioned text").fill(text)
    assert len(set(expected)) == 5

    for tab in tabs:
        tab.get_by_label("The questioned text").blur()
    for number, tab in enumerate(tabs):
        expect(tab.get_by_text("Map of the documents")).to_be_attached()
        expect(tab.locator(".pm-lead")).to_have_text(expected[number])
        page = tab.content()
        assert [other for other in range(5) if f"Codeword{other}" in page] == [number]
        assert [other for other in range(1, 5) if f"team{other}" in page] == [max(number, 1)]
