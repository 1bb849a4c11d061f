PYTHON ?= python3
DATA ?= ../shared/data
BIN := .venv/bin
INSTALLED := .venv/installed
HAS_DISPLAY := from sketch_analyzer.app.shell.screen import has_display; raise SystemExit(not has_display())

.PHONY: run demo test lint models bench installer check-windows

run: $(INSTALLED)
	@if $(BIN)/python -c '$(HAS_DISPLAY)'; then $(BIN)/sketch-analyzer; else \
		echo "There is no display to open the window on, so here is the demo instead."; \
		$(BIN)/python -m demos.replay; fi

demo: $(INSTALLED)
	@$(BIN)/python -m demos.replay

test: $(INSTALLED)
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 SKETCH_ANALYZER_DATA=$(DATA) $(BIN)/pytest

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# The networks train in an environment of their own, which keeps torch out of the one that is tested.
models: $(INSTALLED)
	$(PYTHON) -m venv .venv-train
	.venv-train/bin/python -m pip install --quiet --editable ".[train]"
	.venv-train/bin/python -m training_sets.train.things $(DATA)
	.venv-train/bin/python -m training_sets.train.parts $(DATA)
	$(BIN)/python -m training_sets.train.part_sizes $(DATA)
	$(BIN)/python -m training_sets.train.authorship $(DATA)

bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(DATA)

installer: $(INSTALLED)
	$(BIN)/python -m installer.build

check-windows: installer
	SKETCH_ANALYZER_DATA=$(DATA) $(BIN)/python -m installer.check

$(INSTALLED): setup.cfg
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --editable ".[dev]"
	@touch $@
