"""The other process. It reads one order from standard input, and writes events to standard output."""

import json
import os
import shutil
import signal
import sys
import threading
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from penmark.errors import PenmarkError
from penmark.jobs.context import Context, Event


def main() -> None:
    # Ctrl-C in the server's terminal reaches this process too, which must live to clear up.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    order = json.loads(sys.stdin.buffer.readline())
    events = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # whatever a library prints stays out of the events
    turn = threading.Lock()

    def send(event: Event) -> None:
        with turn:
            print(json.dumps(event), file=events, flush=True)

    threading.Thread(target=_end_with_parent, args=(order,), daemon=True).start()
    try:
        send({"result": resolve_name(order["task"])(Context(Path(order["folder"]), send), **order["arguments"])})
    except PenmarkError as error:
        send({"error": str(error)})
    except BrokenPipeError:
        _end_with_parent(order)
    except Exception as error:
        send({"error": f"the job failed ({type(error).__name__}: {error})"})
        raise


def _end_with_parent(order: dict[str, Any]) -> None:
    os.read(0, 1)  # returns when the parent's end of the pipe closes
    if order["private"]:
        shutil.rmtree(order["folder"], ignore_errors=True)
    os._exit(1)


if __name__ == "__main__":
    main()
