PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: run demo test lint models bench

run: $(INSTALLED)
	@$(BIN)/python -m demos.replay --only-without-display && $(BIN)/sketch-analyzer || test $$? = 3

demo: $(INSTALLED)
	@$(BIN)/python -m demos.replay

test: $(INSTALLED)
	SKETCH_ANALYZER_DATA=$(DATA) $(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: $(INSTALLED)
	$(BIN)/python -m training_sets.train $(DATA)

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(DATA)

$(INSTALLED): setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
