import csv
import io
import shutil
import socket
from urllib.parse import urlsplit

from playwright.sync_api import expect


def test_the_demo_works_from_a_deep_link(server, tab):
    tab.goto(f"{server}/attribution")
    expect(tab.locator(".pm-lead")).to_contain_text("Thomas Jefferson is the likeliest author")
    expect(tab.get_by_text("Map of the documents")).to_be_attached()
    assert tab.locator(".pm-text .pm-for").count() > 3


def test_the_server_listens_on_its_one_loopback_address(server):
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.2", urlsplit(server).port)) != 0


def test_own_files_go_from_upload_to_download_and_stay_text(server, tab, known_folder, unseen, tmp_path):
    name = "<b>Tom $x$ :smile: **J**"
    (known_folder / "jefferson").rename(known_folder / name)
    archive = shutil.make_archive(tmp_path / "candidates", "zip", known_folder)
    markup = "<img src=x.png> ![a](x.png) $5 -- $6"
    letter = {"name": "=letter.txt", "mimeType": "text/plain", "buffer": f"{markup}\n{unseen[0].text}".encode()}
    empty = {"name": "**empty**.txt", "mimeType": "text/plain", "buffer": b""}

    tab.goto(f"{server}/attribution")
    tab.get_by_text("Zip or table").click()
    expect(tab.locator("input[type=file]")).to_have_count(2)
    tab.locator("input[type=file]").first.set_input_files(archive)
    expect(tab.get_by_text("4 candidates, 24 known texts")).to_be_visible()
    tab.locator("input[type=file]").last.set_input_files([letter, empty])

    expect(tab.locator(".pm-lead")).to_contain_text(f"{name} is the likeliest author")
    expect(tab.locator(".pm-error")).to_contain_text("**empty**.txt")
    expect(tab.locator(".pm-text")).to_contain_text(markup)
    expect(tab.locator(".ytick").first).to_have_text(name)
    with tab.expect_download() as download:
        tab.get_by_role("button", name="Download CSV").click()
    (row,) = csv.DictReader(io.StringIO(download.value.path().read_text(encoding="utf-8-sig")))
    assert (row["id"], row["author"]) == ("'=letter.txt", name)
