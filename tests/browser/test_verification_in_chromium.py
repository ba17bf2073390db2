from playwright.sync_api import expect
from writers import digest


def test_two_pasted_passages_get_a_ratio_and_stay_text(server, tab):
    markup = "<b>bold</b> $x$ :smile: ![a](x.png)"
    tab.goto(f"{server}/verification")
    for side, text in (("known", f"{markup} {digest('polk', 0).text}"), ("questioned", digest("polk", 2).text)):
        box = tab.get_by_role("textbox", name=f"The {side} text", exact=True)
        box.fill(text)
        box.blur()
    expect(tab.locator(".pm-lead")).to_contain_text("on the ENFSI scale")
    expect(tab.locator(".pm-text").first).to_contain_text(markup)
    expect(tab.locator(".gtitle", has_text="Tippett plot")).to_be_attached()
