# Every target sets up what it needs in $(VENV), from the pins in deploy/. ARGS goes to the command.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
# Each worker starts servers and clients of its own, so more than a few only get in each other's way.
WORKERS ?= 4
PYTEST := $(BIN)/pytest -n auto --maxprocesses $(WORKERS)
PIN := $(BIN)/uv pip compile pyproject.toml --quiet --group build --universal --python-version 3.11 \
	--generate-hashes --no-header --no-annotate

.PHONY: serve share play test test-all lint bench crash-test pictures snapshots requirements

serve: $(VENV)/.run
	$(BIN)/parlour serve --try-web-port 8222 $(ARGS)

share: $(VENV)/.run
	$(BIN)/parlour serve --share $(ARGS)

play: $(VENV)/.run
	$(BIN)/parlour $(ARGS)

test: $(VENV)/.dev
	$(PYTEST) -m "not slow" $(ARGS)

test-all: $(VENV)/.dev
	$(PYTEST) $(ARGS)

lint: $(VENV)/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/biome ci

bench: $(VENV)/.dev
	$(BIN)/python -m tests.bench $(ARGS)

crash-test: $(VENV)/.dev
	KILLS=1000 $(BIN)/pytest -s tests/server/store/test_kill.py $(ARGS)

pictures: $(VENV)/.dev
	$(BIN)/python -m tests.readme_pictures
	$(BIN)/python -m tests.browser.readme_picture
	$(BIN)/python -m tests.browser.daily_picture

snapshots: $(VENV)/.dev
	UPDATE_SNAPSHOTS=1 $(BIN)/pytest -m "not slow" tests/engine tests/tui $(ARGS)

# Follows pyproject.toml and keeps the other pins. ARGS=--upgrade moves them all to the newest.
requirements: $(VENV)/.dev
	$(PIN) --extra dev --output-file deploy/requirements-dev.txt $(ARGS)
	$(PIN) --constraints deploy/requirements-dev.txt --output-file deploy/requirements.txt

# Biome, and the accessibility check that the browser tests use. Nothing else needs Node.js.
node_modules/.installed: package.json package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node.js and npm, for Biome." >&2; exit 1; }
	npm ci --silent --ignore-scripts --no-audit --no-fund
	@touch $@

$(BIN)/pip:
	@command -v $(PYTHON) >/dev/null || { echo "Parlour needs Python 3.11 or newer: $(PYTHON) was not found." >&2; exit 1; }
	@$(PYTHON) deploy/check_python.py
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: deploy/requirements.txt pyproject.toml | $(BIN)/pip
	$(PIP) --require-hashes --requirement $<
	$(PIP) --no-deps --no-build-isolation --editable .
	@touch $@

$(VENV)/.dev: deploy/requirements-dev.txt pyproject.toml | $(BIN)/pip
	$(PIP) --require-hashes --requirement $<
	$(PIP) --no-deps --no-build-isolation --editable .
	@touch $(VENV)/.run $@
