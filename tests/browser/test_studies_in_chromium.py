import json

from labelled_documents import json_lines
from playwright.sync_api import expect


def test_from_the_gallery_to_a_study_of_ones_own(server, tab):
    tab.goto(f"{server}/studies")
    expect(tab.get_by_text("Drop-column importance", exact=True)).to_be_visible()
    expect(tab.locator(".ytick", has_text="★ num_sentence_repetitions").first).to_be_visible()

    tab.get_by_role("button", name="The time gap").click()
    tab.get_by_text("Verifiers compared", exact=True).click()
    expect(tab.get_by_text("McNemar's test:")).to_be_visible()
    tab.get_by_role("button", name="Document features").click()

    tab.get_by_role("tab", name="Run on your documents").click()
    tab.get_by_role("tabpanel", name="Run on your documents").locator("input[type=file]").set_input_files(
        {"name": "a.jsonl", "mimeType": "text/plain", "buffer": json_lines()}
    )
    tab.get_by_text("Settings").click()
    tab.get_by_label("Trees in each forest").fill("1")
    tab.get_by_label("Trees in each forest").press("Enter")
    tab.get_by_role("button", name="Run the study").click()
    expect(tab.get_by_role("button", name="Cancel", exact=True)).to_be_visible()
    expect(tab.locator(".pm-lead:visible")).to_contain_text("of 24 documents")
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download the result file").click()
    result = json.loads(download.value.path().read_bytes())
    assert (result["corpus"], result["options"]["trees"]) == ("own", 1)
