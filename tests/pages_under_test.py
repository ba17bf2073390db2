from streamlit.testing.v1 import AppTest

from penmark.resources import ROOT


def open_page(name):
    return on(AppTest.from_file(str(ROOT / "app.py"), default_timeout=180).run(), name)


def on(app, page):
    return app.switch_page(f"pages/{page}.py").run()


def markup(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def shown(app):
    """What the page says. It fails if the page caught an error that it did not expect."""
    page = markup(app)
    assert "a fault of its own" not in page
    return page
