from streamlit.testing.v1 import AppTest

from penmark.resources import ROOT


def open_page(name):
    return AppTest.from_file(str(ROOT / "app.py"), default_timeout=180).run().switch_page(f"pages/{name}.py").run()


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))
