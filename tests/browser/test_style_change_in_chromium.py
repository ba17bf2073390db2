from playwright.sync_api import expect

from penmark.segmentation.demo import demo_documents


def test_an_upload_is_coloured_by_writer_and_stays_text(server, tab):
    markup = "<b>bold</b> $x$ ![a](x.png)"
    text = next(iter(demo_documents().values())).text.replace("\n", "\n\n")
    tab.goto(f"{server}/style_change")
    tab.get_by_text("Upload", exact=True).first.click()
    tab.locator("input[type=file]").set_input_files(
        {"name": "mixed.txt", "mimeType": "text/plain", "buffer": f"{text} {markup}".encode()}
    )
    expect(tab.locator(".pm-text").first).to_contain_text(markup)
    expect(tab.locator(".pm-text").first.locator(".pm-stretch")).to_have_count(3)
    expect(tab.get_by_text("Likeness of style, paragraph by paragraph")).to_be_attached()
