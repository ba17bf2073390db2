import pytest
from tiny_sentence_model import write_tiny_model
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


@pytest.fixture(scope="session")
def sentence_model(tmp_path_factory, known):
    folder = tmp_path_factory.mktemp("sentence-model")
    write_tiny_model(folder, [document.text for document in known])
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PENMARK_SENTENCE_MODEL", str(folder))
        yield folder


@pytest.fixture
def known_folder(tmp_path, known):
    for number, document in enumerate(known):
        path = tmp_path / "known" / document.author / f"{number}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(document.text, encoding="utf-8")
    return tmp_path / "known"


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_cases(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PENMARK_CASES", str(tmp_path_factory.mktemp("user") / "cases"))
        patch.setenv("PENMARK_MODELS", str(tmp_path_factory.mktemp("user") / "models"))
        yield


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    from penmark.cases import Shelf

    monkeypatch.setenv("PENMARK_CASES", str(tmp_path / "cases"))
    return Shelf()
