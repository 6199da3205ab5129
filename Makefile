PYTHON ?= python3
HOST := 127.0.0.1
PORT ?= 8000
VENV ?= .venv
BIN := $(VENV)/bin
export TABLETOPPER_DATA_DIR ?= $(CURDIR)/data
# Compiling every package would double the install, so Python keeps each module that it loads.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run manage test check screens bench pins

run: $(VENV)/requirements.txt
	@$(BIN)/python manage.py migrate --verbosity 0 --skip-checks
	@$(BIN)/python manage.py demo --if-empty
	@exec $(BIN)/python manage.py serve --no-migrate --host $(HOST) --port $(PORT)

# Any command, on the same data as `make run`: make manage ARGS="standings demo league"
manage: $(VENV)/requirements.txt
	@$(BIN)/python manage.py $(ARGS)

test: $(VENV)/requirements-dev.txt
	$(BIN)/python -m tests.run $(ARGS)

# Needs Node, as nothing else here does.
check: $(VENV)/requirements-dev.txt node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/djlint templates --lint
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run
	npm run --silent check
	npm test --silent

# Every page at both widths, light and dark, with a screenshot of each in screens/.
screens: $(VENV)/requirements-dev.txt
	SCREENS=screens $(BIN)/pytest tests/browser/test_every_page.py $(ARGS)

bench: $(VENV)/requirements-bench.txt
	$(BIN)/python -m benchmarks $(ARGS)

# Needs uv.
PIN := uv pip compile --quiet --universal --python-version 3.11 --no-annotate --no-header
pins:
	$(PIN) pyproject.toml -o requirements.txt
	$(PIN) pyproject.toml --extra dev -c requirements.txt -o requirements-dev.txt
	$(PIN) pyproject.toml --extra bench -c requirements.txt -o requirements-bench.txt

node_modules: package-lock.json
	npm ci --silent
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv $(VENV)

# A copy of each list marks it as installed.
$(VENV)/%.txt: %.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check --no-compile -r $<
	@cp $< $@
