"""Sending the steps of `Context.map` to a Dask cluster."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from importlib.metadata import version

from penmark.errors import PenmarkError
from penmark.jobs.context import Context
from penmark.version import __version__


@contextmanager
def on_cluster(context: Context, address: str) -> Iterator[Context]:
    """`address` is the scheduler's. Dask's own settings give the time limit and any TLS keys."""
    try:
        from distributed import Client
    except ImportError as error:
        raise PenmarkError("--dask needs Dask: run `pip install 'dask[distributed]'`") from error
    try:
        client = Client(address)
    except (OSError, ValueError, TypeError) as error:
        raise PenmarkError(f"{address}: no Dask scheduler answers there ({error})") from error
    with client:
        # joblib waits for ever on a step that a machine cannot unpickle, so each is checked first.
        workers = client.run(version, "penmark", on_error="return")
        if not workers:
            raise PenmarkError(f"{address}: the cluster has no workers")
        try:
            found = workers | {"the scheduler": client.run_on_scheduler(version, "penmark")}
        except ImportError:
            found = {"the scheduler": None}
        if unfit := [machine for machine, theirs in found.items() if theirs != __version__]:
            raise PenmarkError(f"{address}: install Penmark {__version__} on {', '.join(unfit)}")
        yield replace(context, on_cluster=True)
