# Each target does its own set-up, so any of them works first on a fresh machine.
BIN := .venv/bin
READY := .venv/ready
PYTEST := $(BIN)/pytest --numprocesses 2 --dist loadfile

.PHONY: demo run up test test-long lint bench setup

demo: setup
	@$(BIN)/hopper demo

run: setup
	@$(BIN)/hopper run

up: setup
	@$(BIN)/hopper up

test: setup
	$(PYTEST) -m "not corpus and not slow"

test-long: setup
	scripts/install-browser
	$(PYTEST) -m "corpus or slow"

bench: setup
	$(BIN)/python benchmarks/peers

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	scripts/typecheck

setup: $(READY)
	@$(BIN)/python -m compileall -q src flows tasks blocks sql
	@$(BIN)/python -m hopper.core.postgres || scripts/install-postgres
	@{ git --version || $(BIN)/git --version; } >/dev/null 2>&1 || scripts/install-git

$(READY): pyproject.toml constraints.txt
	scripts/install-python
	@touch $@
