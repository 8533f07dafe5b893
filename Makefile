# Needs only Python 3.11+ and make. Each target sets up .venv first, if it is missing or out of date.
PYTHON ?= $(firstword $(foreach name,python3 python python3.14 python3.13 python3.12 python3.11,\
	$(shell $(name) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && echo $(name))))
BIN := .venv/bin

.PHONY: help demo test lint format

help:
	@echo "make demo     print a kit, play a game, photograph it and scan it"
	@echo "make test     run the tests"
	@echo "make lint     check style, types and the order of imports"
	@echo "make format   fix what can be fixed of the style"

demo: .venv/installed
	$(BIN)/sheetkit demo

test: .venv/installed-dev
	$(BIN)/python -m pytest -q -rfEs -n auto --dist loadfile

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

format: .venv/installed-dev
	$(BIN)/ruff check --fix .
	$(BIN)/ruff format .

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
