PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test calibrate bench

demo: $(INSTALLED)
	$(BIN)/simkit run scenarios/tough-luck/default.toml --games 1000000 --out runs/demo --overwrite
	$(BIN)/simkit report runs/demo

test: $(INSTALLED)
	sh tests/browser/install.sh
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n 2 -ra --durations=10

calibrate: $(INSTALLED)
	$(BIN)/pytest -m slow tests/calibration

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks

$(INSTALLED): pyproject.toml
	@test -x $(BIN)/pip || $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"simkit needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@
