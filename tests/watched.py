"""Processes that cannot reach past loopback, and a log of their attempts. See offline/site/sitecustomize.py."""

import os
import socket
from contextlib import contextmanager
from pathlib import Path

_SITE = Path(__file__).parent / "offline" / "site"
_PROXIES = [name for name in os.environ if name.lower().endswith("_proxy")]


def watching(folder):
    """The environment variables for it. A proxy on loopback would hide where a request is bound."""
    own = {"PYTHONPATH": str(_SITE), "WATCHED_LOG": str(folder / "watched.log"), "HF_HUB_OFFLINE": "0"}
    return own | dict.fromkeys(_PROXIES, "")


@contextmanager
def without_models(folder):
    """More variables: empty caches, and for a hub a port of the test's own that refuses connections."""
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        caches = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "HF_HOME", "HF_HUB_CACHE"), str(folder / "empty"))
        yield caches | {"HF_ENDPOINT": f"http://127.0.0.1:{closed.getsockname()[1]}", "PENMARK_SENTENCE_MODEL": ""}


def processes_logged(folder):
    return _lines(folder, "process")


def attempts_logged(folder):
    assert processes_logged(folder), "nothing was watched"
    return _lines(folder, "attempt")


def _lines(folder, kind):
    return [line for line in (folder / "watched.log").read_text().splitlines() if line.startswith(kind)]
