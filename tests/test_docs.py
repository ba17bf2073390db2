import re

import pytest

from penmark.resources import ROOT

EXAMPLES = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python-api.md").read_text(encoding="utf-8"), re.DOTALL)


@pytest.mark.parametrize("example", EXAMPLES, ids=range(len(EXAMPLES)))
def test_the_api_examples_run_and_their_assertions_hold(example, tmp_path, monkeypatch):
    assert "assert " in example
    monkeypatch.chdir(tmp_path)
    exec(example, {})
