"""What is done once, before the server answers its first request."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module

import streamlit as st
from streamlit import cli_util, net_util

from penmark.jobs.folders import wipe_abandoned

# Plotly and SciPy use pandas once it is in `sys.modules`, and fail if another tab is still importing it.
_IMPORTED_AHEAD = (
    "pandas",
    "penmark.ui.attribution.trust",
    "penmark.ui.segmentation.evidence",
    "penmark.ui.verification.comparison",
)


@asynccontextmanager
async def serving(_app: object) -> AsyncIterator[None]:
    # When a page from another site knocks, Streamlit would ask an outside service for this machine's address.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    wipe_abandoned()
    if not st.get_option("server.headless"):
        # The port is already listening, so the browser starts up while the imports go on.
        cli_util.open_browser(f"http://127.0.0.1:{st.get_option('server.port')}")
    for name in _IMPORTED_AHEAD:
        import_module(name)
    yield
