import socket
import sys
from urllib.parse import urlsplit

from benchmarks.dashboard import choose, go, press, serving, visit
from playwright.sync_api import expect
from watched import attempts_logged, watching, without_models

from penmark.resources import ROOT

STREAMLIT_RUN = [sys.executable, "-m", "streamlit", "run", str(ROOT / "app.py"), "--server.headless=1", "--server.port"]


def knock_from_another_site(address):
    with socket.create_connection((address.hostname, address.port)) as knock:
        knock.sendall(
            f"GET /_stcore/stream HTTP/1.1\r\nHost: {address.netloc}\r\nOrigin: http://elsewhere.invalid\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        return knock.recv(100)


def test_under_streamlit_run_neither_the_server_nor_any_page_reaches_out(tab, tmp_path):
    """The `tab` fixture watches the browser. The server is fresh, and has no fetched model."""
    with without_models(tmp_path) as empty, serving(tmp_path, watching(tmp_path) | empty, STREAMLIT_RUN) as running:
        assert b" 403 " in knock_from_another_site(urlsplit(running.address))
        visit(tab, f"{running.address}/evidence")
        for title in ("Studies", "Who wrote it?", "Where does the writer change?", "Home"):
            go(tab, title)
            expect(tab.locator(".pm-error")).to_have_count(0)
        press(tab, "Compare two blog posts")
        expect(tab.locator(".gtitle", has_text="Tippett plot")).to_be_attached()
        with tab.expect_download() as download:
            tab.locator(".modebar-btn").first.click()
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        assert attempts_logged(tmp_path) == []

        choose(tab, "Try an example", "Japanese")
        expect(tab.locator(".pm-error")).to_contain_text("`penmark setup`")
