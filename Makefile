PYTHON ?= python3
BIN := .venv/bin
READY := .venv/.ready

.PHONY: run test lint

run: $(READY)
	$(BIN)/penmark

test: $(READY)
	$(BIN)/pytest

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(READY): requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet -r requirements.txt -e .
	$(BIN)/penmark setup
	touch $@
