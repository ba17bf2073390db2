import pytest
from writers import digest

from penmark import Attributor

PRESIDENTS = ("jefferson", "jackson", "grant", "roosevelt-26")


@pytest.fixture(scope="session")
def known():
    return [digest(name, number) for name in PRESIDENTS for number in (0, 1, 2, 4, 5, 6)]


@pytest.fixture(scope="session")
def unseen():
    return [digest(name, 3) for name in PRESIDENTS]


@pytest.fixture(scope="session")
def attributor(known):
    return Attributor().fit(known)


@pytest.fixture
def known_folder(tmp_path, known):
    for number, document in enumerate(known):
        path = tmp_path / "known" / document.author / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(document.text, encoding="utf-8")
    return tmp_path / "known"
