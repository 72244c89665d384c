PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check --constraint requirements.txt --editable
# On two cores, a third worker fills the time in which the others wait for a server or a browser.
IN_PARALLEL := --numprocesses 3 --dist loadfile --no-loadscope-reorder
# Installing also compiles the translations.
INPUTS := pyproject.toml requirements.txt $(wildcard hitblow_site/locale/*/LC_MESSAGES/*.po)

.PHONY: run demo test lint messages

run: .venv/site
	$(BIN)/hitblow serve $(ARGS)

demo: .venv/site
	$(BIN)/hitblow demo $(ARGS)

# The tests start a hundred processes, and each would otherwise compile the project again.
test: export PYTHONDONTWRITEBYTECODE :=
test: .venv/test
	$(BIN)/pytest $(IN_PARALLEL) $(ARGS)
	$(BIN)/python -m tests.on_postgresql $(IN_PARALLEL) $(ARGS)

lint: export HITBLOW_DATA_DIR := $(CURDIR)/.venv/lint-data
lint: .venv/test .venv/lint .js/node_modules
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/hitblow makemigrations --check --dry-run
	.js/node_modules/.bin/biome check --error-on-warnings
	node .js/check-types.mjs

messages: .venv/test
	$(BIN)/python -m tests.messages

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed. Try: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/site: $(INPUTS) | $(BIN)/python
	@echo "Installing into .venv, which takes a minute the first time."
	$(INSTALL) .
	@touch $@

.venv/test .venv/lint: .venv/%: $(INPUTS) | $(BIN)/python
	$(INSTALL) '.[$*]'
	@touch $@

.js/node_modules: .js/package.json .js/package-lock.json
	@command -v npm >/dev/null || { echo "make lint needs Node.js 18 or later, and npm. On Debian: apt-get install npm"; exit 1; }
	cd .js && npm ci --ignore-scripts
	@touch $@
