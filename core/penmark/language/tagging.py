"""The part-of-speech taggers: spaCy's small model for English, MeCab with IPAdic for Japanese."""

import asyncio
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import get_ident
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from penmark.errors import PenmarkError
from penmark.parallel import thread_map

if TYPE_CHECKING:
    from fugashi import GenericTagger
    from spacy.language import Language

_MODEL = "en_core_web_sm"
_VERSION = "3.8.0"
_SHA256 = bytes.fromhex("27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121")


@cache
def english_pipeline() -> "Language":
    """The whole pipeline, shared by all callers: skip pipes with `pipe(texts, disable=...)`, and remove none."""
    import spacy

    return spacy.load(fetch_english_model())


def japanese_tagger() -> "GenericTagger":
    """A word's `feature` is IPAdic's: four levels of part of speech, conjugation type and form, lemma, readings.

    Read it before the next call, which reuses the memory. For that reason each thread has its own tagger.
    """
    return _tagger_of_thread(get_ident())


@lru_cache(maxsize=8)
def _tagger_of_thread(thread: int) -> "GenericTagger":
    import ipadic
    from fugashi import GenericTagger

    return GenericTagger(ipadic.MECAB_ARGS)


def fetch_english_model() -> str | Path:
    """What `spacy.load` takes: the installed package's name, else a cached folder, downloaded if it is missing."""
    if find_spec(_MODEL):
        return _MODEL
    folder = user_cache_path("penmark") / f"{_MODEL}-{_VERSION}"
    try:
        if not folder.is_dir():
            _install(folder)
    except Exception as error:  # rattler's errors have no common base class
        raise PenmarkError(
            f"spaCy's English model could not be fetched. Run `penmark setup` with a network connection. ({error})"
        ) from error
    return folder


def _install(folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    # The folder appears whole or not at all, even if the download is cut off.
    with TemporaryDirectory(dir=folder.parent) as scratch:
        # In a thread, because the caller's may be running an event loop already, as a notebook's does.
        thread_map(lambda path: asyncio.run(_download(path)), [Path(scratch)])
        if not folder.is_dir():  # another process may have finished first
            Path(scratch, "package", "site-packages", _MODEL, folder.name).rename(folder)


async def _download(scratch: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway(cache_dir=scratch / "index").query(
        ["conda-forge"], ["noarch"], [f"spacy-model-{_MODEL} =={_VERSION}"], recursive=False
    )
    urls = {record.sha256: record.url for records in found for record in records}
    digest, _ = await download_and_extract(Client(), urls[_SHA256], scratch / "package", _SHA256)
    if digest != _SHA256:
        raise ValueError("the download does not match its SHA-256")
