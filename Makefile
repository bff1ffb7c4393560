PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: serve play test test-all lint bench crash-test pictures snapshots requirements

serve: $(VENV)/.run
	$(BIN)/parlour serve $(ARGS)

play: $(VENV)/.run
	$(BIN)/parlour $(ARGS)

test: $(VENV)/.dev
	$(BIN)/pytest -n auto -m "not slow" $(ARGS)

test-all: $(VENV)/.dev
	$(BIN)/pytest -n auto $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(PIP) --editable .
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(PIP) --editable '.[dev]'
	touch $@
