"""Keys for caches. Caches that tabs share are keyed on the texts' contents, so no tab gets another's result."""

from collections.abc import Callable, Iterable
from functools import lru_cache

import streamlit as st

from penmark.intake import Document
from penmark.intake.document import fingerprint


def key_of(documents: Iterable[Document]) -> str:
    return _remembering_fingerprint()(tuple(documents))


@st.cache_resource(scope="session", show_spinner=False)
def _remembering_fingerprint() -> Callable[[tuple[Document, ...]], str]:
    """Every click asks for the key again, and hashing thousands of texts takes too long for that."""
    return lru_cache(maxsize=8)(fingerprint)
