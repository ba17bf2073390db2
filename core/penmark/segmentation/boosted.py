"""A stored LightGBM model, run through LightGBM's C interface.

Its Python package imports scikit-learn and pandas, which takes longer than all the rest of a first answer.
"""

import weakref
from ctypes import CDLL, byref, c_char_p, c_int, c_int64, c_void_p
from functools import cache
from importlib.metadata import files

import numpy as np

from penmark.parallel import WORKERS

# As in LightGBM's c_api.h.
CHANCE, LOG_ODDS, SHAP = 0, 1, 3
_TYPES = {np.dtype(np.float32): 0, np.dtype(np.float64): 1}
_FEW_ROWS = 500


class BoostedTrees:
    def __init__(self, model_text: bytes) -> None:
        self._handle = c_void_p()
        _call("LGBM_BoosterLoadModelFromString", model_text, byref(c_int()), byref(self._handle))
        weakref.finalize(self, _library().LGBM_BoosterFree, self._handle)

    def predict(self, table: np.ndarray, what: int = CHANCE) -> np.ndarray:
        """A number for each row; or with `SHAP`, a row of each column's value and then the base."""
        table = np.ascontiguousarray(table)
        rows, columns = table.shape
        out = np.empty((rows, columns + 1) if what == SHAP else rows)
        matrix = c_void_p(table.ctypes.data), _TYPES[table.dtype], rows, columns, 1
        every_tree, options = (0, -1), f"num_threads={WORKERS if rows > _FEW_ROWS else 1}".encode()
        results = byref(c_int64()), c_void_p(out.ctypes.data)
        _call("LGBM_BoosterPredictForMat", self._handle, *matrix, what, *every_tree, options, *results)
        return out


@cache
def _library() -> CDLL:
    path = next(file.locate() for file in files("lightgbm") or () if file.stem == "lib_lightgbm")
    library = CDLL(str(path))
    library.LGBM_GetLastError.restype = c_char_p
    return library


def _call(name: str, *arguments: object) -> None:
    if getattr(_library(), name)(*arguments):
        raise RuntimeError(f"LightGBM: {_library().LGBM_GetLastError().decode()}")
