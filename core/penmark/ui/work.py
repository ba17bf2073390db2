"""Long work in a thread of its own, with a progress bar. A click redraws the page, and the work goes on."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from pathlib import Path
from threading import Thread
from time import monotonic
from typing import Generic, TypeVar

import streamlit as st

from penmark.jobs.context import Context, Event

Result = TypeVar("Result")
_SECONDS_BETWEEN_REDRAWS = 0.4


class Work(Generic[Result]):
    """Starts at once. Keep it in a cache with `validate=Work.is_sound`, so that a failure is tried again."""

    def __init__(self, title: str, task: Callable[[Context], Result]) -> None:
        self._title, self._began = title, monotonic()
        self._latest: Event = {"fraction": 0.0, "message": "Starting"}
        self._future: Future[Result] = Future()
        # A daemon, so that Ctrl-C need not wait for it.
        Thread(target=self._run, args=(task,), daemon=True).start()

    def is_sound(self) -> bool:
        return not (self._future.done() and self._future.exception())

    def result(self) -> Result:
        bar = None
        while wait([self._future], _SECONDS_BETWEEN_REDRAWS).not_done:
            bar = bar or st.empty()
            stage = f"{self._title} · {self._latest['message']} · {monotonic() - self._began:.0f} s"
            bar.progress(min(self._latest["fraction"], 1.0), stage)
        if bar:
            bar.empty()
        return self._future.result()

    def _run(self, task: Callable[[Context], Result]) -> None:
        try:
            self._future.set_result(task(Context(Path(), self._latest.update)))
        except Exception as error:
            self._future.set_exception(error)
