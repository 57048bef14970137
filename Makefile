PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check
BOOK := .venv/.installed
TOOLS := .venv/.tools-installed
PYTEST := $(BIN)/pytest -n 2 --dist loadgroup --no-loadscope-reorder

.PHONY: book test quick lint bench setup

book: $(BOOK)
	$(BIN)/srslib build $(ARGS)

test: $(TOOLS)
	$(PYTEST) $(ARGS)

quick: $(TOOLS)
	$(PYTEST) -m "not slow" $(ARGS)

lint: $(TOOLS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

bench: $(BOOK)
	$(BIN)/python -m benchmarks $(ARGS)

setup: $(TOOLS)

$(BOOK): pyproject.toml requirements.lock
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(PIP) -r requirements.lock
	$(PIP) --no-deps -e .
	touch $@

$(TOOLS): $(BOOK) requirements-dev.lock
	$(PIP) -r requirements-dev.lock
	touch $@
