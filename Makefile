# Everything runs from .venv, which the first target that needs it creates.
PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo help install lint models test test-install pins

demo: $(INSTALLED) ## Check the bundled, made-up article
	$(BIN)/crosscheck check examples/harbour/article.md --evidence examples/harbour/evidence

install: $(INSTALLED) ## Create .venv with the package, its extras and the test tools

$(INSTALLED): pyproject.toml constraints.txt
	test -x $(BIN)/uv || ($(PYTHON) -m venv .venv && $(BIN)/pip install --quiet uv)
	$(BIN)/uv pip install --quiet -p .venv -c constraints.txt -e '.[serve]' --group dev
	touch $@

lint: $(INSTALLED) ## ruff, mypy and the import rules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

models: $(INSTALLED) ## Download and convert the local models, which first use also does
	$(BIN)/python -m crosscheck.models

test: lint check-template models ## Everything that CI runs
	$(BIN)/pytest -n 2 --dist loadfile

test-install: models ## Install a wheel and a git URL with plain pip, and run both jobs from each
	$(BIN)/pytest -m long tests/test_install.py

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.*## /\1: /p' $(MAKEFILE_LIST)

pins: ## Pin the dependencies of pyproject.toml in constraints.txt
	$(BIN)/uv pip compile --quiet --universal --no-header --no-annotate --python-version 3.11 \
		pyproject.toml --extra serve --group dev -o constraints.txt

include $(wildcard make/*.mk)
