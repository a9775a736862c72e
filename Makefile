PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed
ESLINT := tests/eslint/node_modules/.bin/eslint

.PHONY: mutations plain-numba crashes strength demo lint quick test calibrate bench reports

demo: $(INSTALLED)
	$(BIN)/simkit run scenarios/tough-luck/default.toml --games 1000000 --out runs/demo --overwrite
	$(BIN)/simkit report runs/demo

lint: $(INSTALLED) $(ESLINT)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(ESLINT) --config tests/eslint/eslint.config.js --max-warnings 0 simkit/web/static

$(ESLINT): tests/eslint/package-lock.json
	sh tests/eslint/install.sh
	touch $@

quick: lint
	$(BIN)/pytest -n 2 --dist worksteal -q -m 'not slow and not lengthy'

test: lint
	sh tests/browser/install.sh
	$(BIN)/python -m compileall -q simkit
	$(BIN)/pytest -n 2 --dist worksteal -ra --durations=10

calibrate: $(INSTALLED)
	$(BIN)/pytest -s -m slow tests/calibration tests/studies/test_check_error_rate.py

strength: $(INSTALLED)
	$(BIN)/pytest -s -m slow tests/players/test_strategies.py tests/learning/test_strength.py

plain-numba: $(INSTALLED)
	SIMKIT_PLAIN_NUMBA=1 $(BIN)/pytest -n 2 tests/released/test_transcripts.py tests/compiler tests/verifying

mutations: $(INSTALLED)
	$(BIN)/pytest -s -m slow tests/verifying/test_mutations.py

crashes: $(INSTALLED)
	$(BIN)/pytest -m slow tests/runs/test_crashes.py

.PHONY: prices
prices: $(INSTALLED)
	$(BIN)/pytest -s -m slow tests/studies/test_planted_prices.py tests/studies/test_card_advice.py

.PHONY: validate-sheets
validate-sheets: $(INSTALLED)
	$(BIN)/pytest -s -m slow tests/sheets

.PHONY: validate-studio
validate-studio: $(INSTALLED)
	sh tests/browser/install.sh
	$(BIN)/pytest -m slow tests/browser

.PHONY: arm compat
arm: $(INSTALLED)
	$(BIN)/pytest -m 'slow or not slow' tests/machines/test_arm.py

# Each is a version, which uv finds or fetches, or the path of an interpreter.
OLDEST_PYTHON ?= 3.11
NEWEST_PYTHON ?= 3.15
# Takes the environment's folder, its Python, and which version of each dependency to install.
define check_environment
	$(BIN)/uv venv --quiet --clear --python $(2) $(1)
	$(BIN)/uv pip install --quiet --python $(1) --resolution $(3) --only-binary :all: \
		--no-binary simkit-balance --editable '.[cluster]'
	$(BIN)/uv pip install --quiet --python $(1) pytest openpyxl xlwt
	$(BIN)/uv pip list --python $(1)
	$(1)/bin/python -m pytest -m slow tests/machines/test_main_commands.py
endef
compat: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check uv
	$(call check_environment,build/compat/oldest,$(OLDEST_PYTHON),lowest-direct)
	$(call check_environment,build/compat/newest,$(NEWEST_PYTHON),highest)

bench: $(INSTALLED)
	-$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	-$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench-learners]'
	-sh tests/browser/install.sh
	$(BIN)/python -m benchmarks

.PHONY: cross-check
cross-check: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[bench]'
	$(BIN)/pytest -s -m slow tests/open_spiel

# A line for each worked study: its folder under reports/, and the simkit command that plays it.
WORKED := $(BIN)/python reports/collect.py
reports: $(INSTALLED)
	$(WORKED) face-down sweep scenarios/studies/face-down.toml
	$(WORKED) deck-mixes sweep scenarios/studies/deck-mixes.toml
	$(WORKED) scoring sweep scenarios/studies/scoring.toml
	$(WORKED) audit-tough-luck audit tough-luck
	$(WORKED) audit-trump-the-loser audit trump-the-loser
	$(WORKED) audit-royal-hush audit royal-hush
	$(WORKED) box-tough-luck box tough-luck
	$(WORKED) box-trump-the-loser box trump-the-loser
	$(WORKED) box-royal-hush box royal-hush
	$(WORKED) price-deck-builder price deck-builder
	$(WORKED) tough-luck-fair-seats tune scenarios/tuning/tough-luck-fair-seats.toml
	$(WORKED) royal-hush-fair-seats tune scenarios/tuning/royal-hush-fair-seats.toml
	$(WORKED) trump-the-loser-eight-players tune scenarios/tuning/trump-the-loser-eight-players.toml

$(INSTALLED): pyproject.toml
	@test -x $(BIN)/pip || $(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"simkit needs Python 3.11 or later; name one, as in: make PYTHON=python3.12")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable '.[dev]'
	touch $@

.PHONY: fuzz fuzz-scenarios
fuzz: fuzz-scenarios fuzz-deck-lists fuzz-effects fuzz-sheets
fuzz-effects fuzz-sheets: fuzz-%: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris
	mkdir -p runs/fuzz/$*
	$(BIN)/python fuzz/$*.py runs/fuzz/$* -artifact_prefix=runs/fuzz/ -max_total_time=600
fuzz-deck-lists: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris
	mkdir -p runs/fuzz/deck-lists
	$(BIN)/python fuzz/deck_lists.py runs/fuzz/deck-lists -artifact_prefix=runs/fuzz/ -max_total_time=600
fuzz-scenarios: $(INSTALLED)
	$(BIN)/python -m pip install --quiet --disable-pip-version-check atheris
	$(BIN)/python fuzz/scenarios.py runs/fuzz/scenarios -max_total_time=600
