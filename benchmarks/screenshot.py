"""Takes the README's picture, of the demo on the attribution page: `python -m benchmarks.screenshot`."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from benchmarks.dashboard import chromium, prepared, serving, visit
from penmark.resources import ROOT


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder), {"PENMARK_CASES": folder}) as server,
        chromium() as browser,
    ):
        tab = prepared(browser.new_page(viewport={"width": 1366, "height": 1055}))
        visit(tab, f"{server.address}/attribution")
        tab.wait_for_timeout(1000)  # until the header's running figure has faded
        picture = Image.open(io.BytesIO(tab.screenshot(animations="disabled")))
    picture.save(ROOT / "docs/screenshot.png", optimize=True)


if __name__ == "__main__":
    main()
