# Needs only Python 3.11+ and make; lint and format also need Node.
# Each target sets up .venv first, if it is missing or out of date.
PYTHON ?= $(firstword $(foreach name,python3 python python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
BIN := .venv/bin
BIOME := node_modules/.bin/biome

.PHONY: help demo examples test sweeps lint format node-tools

help:
	@echo "make demo     print a kit, play a game, photograph it and scan it"
	@echo "make examples build the ready-made PDFs in examples/ again"
	@echo "make test     run the tests"
	@echo "make sweeps   run the long tests over many cases"
	@echo "make lint     check style, types and the order of imports"
	@echo "make format   fix what can be fixed of the style"

demo: .venv/installed
	$(BIN)/sheetkit demo

examples: .venv/installed
	$(BIN)/python -m testkit.ready_made

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -rfEs -n auto --dist loadfile -m "not sweep"

sweeps: .venv/installed-dev
	$(BIN)/python -m pytest -q -rfEs -n auto -m sweep

lint: .venv/installed-dev node-tools
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIOME) ci --error-on-warnings --no-errors-on-unmatched
	$(BIN)/python .ci/javascript_types.py

format: .venv/installed-dev node-tools
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .
	$(BIOME) check --write --no-errors-on-unmatched

# Compared by content, not by date, so that several checkouts can share one node_modules.
node-tools:
	@command -v npm >/dev/null || { echo "Checking the JavaScript needs Node and npm. Install them." >&2; exit 2; }
	@cmp -s package-lock.json node_modules/.installed || \
		{ npm ci --no-audit --no-fund && cp package-lock.json node_modules/.installed; }

$(BIN)/pip:
	@test -n "$(PYTHON)" || { echo "sheetkit needs Python 3.11 or newer. Name yours: make PYTHON=..." >&2; exit 2; }
	$(PYTHON) -m venv .venv

# pip byte-compiles what it installs, but not an editable checkout.
.venv/installed: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable .
	@$(BIN)/python -m compileall -q sheetkit
	@touch $@

.venv/installed-dev: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	@$(BIN)/python -m compileall -q sheetkit
	@touch $@ .venv/installed
