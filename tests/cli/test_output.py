import io
import sys
from threading import Event

import pytest

from penmark.cli.output import ticking


class Stream(io.StringIO):
    def __init__(self, terminal):
        super().__init__()
        self.isatty, self.written = lambda: terminal, Event()

    def write(self, text):
        count = super().write(text)
        self.written.set()
        return count


@pytest.mark.parametrize("terminal", [True, False])
def test_slow_work_is_reported_only_to_a_terminal(monkeypatch, terminal):
    monkeypatch.setattr(sys, "stderr", stream := Stream(terminal))
    with ticking(first=0):
        stream.written.wait(30 if terminal else 0.1)
    assert stream.getvalue().startswith("Still working") == terminal
