"""Tasks for the tests to run in another process."""

import os
import time
from pathlib import Path

import numpy as np

from penmark import PenmarkError


def squares(context, gate):
    """Waits before the third of four steps until the file `gate` exists."""
    computed = []

    def square(number):
        while number == 2 and not Path(gate).exists():
            time.sleep(0.02)
        computed.append(number)
        print("a library's chatter")
        context.record("loss", number, 1 / (number + 1))
        return {"square": np.array(number**2)}

    steps = context.part(0.2, 1).map("squares", square, range(4), "Squaring", workers=1)
    (context.folder / "outputs").mkdir()
    (context.folder / "outputs" / "model.bin").write_bytes(b"weights")
    return {"squares": [int(step["square"]) for step in steps], "computed": computed}


def fail(context, how):
    if how == "crash":
        os._exit(9)
    raise PenmarkError("too few documents") if how == "refuse" else KeyError("bug")
