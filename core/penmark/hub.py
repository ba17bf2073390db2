"""Named files from huggingface.co. One that was fetched before is used without asking the network."""

from collections.abc import Iterable
from pathlib import Path

from penmark.errors import PenmarkError


def fetch(repository: str, name: str, advice: str) -> Path:
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url, try_to_load_from_cache

    try:
        if isinstance(cached := try_to_load_from_cache(repository, name), str):
            return Path(cached)
        # This fails at once with no network, where the download would retry for over 20 seconds.
        get_hf_file_metadata(hf_hub_url(repository, name), timeout=10)
        return Path(hf_hub_download(repository, name))
    except Exception as error:  # the hub's and its HTTP client's errors have no common base class
        raise PenmarkError(f"{repository}/{name} could not be fetched. {advice}") from error


def fetch_model(repository: str, files: Iterable[str]) -> Path:
    """The folder that holds a model's files."""
    advice = "Run `penmark setup` with a network connection."
    return {fetch(repository, name, advice).parent for name in files}.pop()
