PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/.installed

.PHONY: demo test bench train lint format messages requirements

# Serve the school. `make demo PORT=8080` picks the port.
demo: $(INSTALLED)
	@exec $(BIN)/usher demo $(if $(PORT),--port $(PORT))

# `make test ARGS="tests/realms -x"` passes arguments to pytest.
test: $(INSTALLED)
	exec $(BIN)/pytest --numprocesses auto --maxprocesses 4 --maxschedchunk 8 $(ARGS)

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run --settings tests.settings

format: $(INSTALLED)
	$(BIN)/ruff check --fix-only
	$(BIN)/ruff format

# `make bench DATA=folder`. ARGS="hosts --only clinic" picks parts.
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") $(ARGS)

# `make train DATA=folder` fits the ranker's weights again.
train: $(INSTALLED)
	$(BIN)/python -m benchmarks.training --data "$(DATA)"
	$(BIN)/python -m benchmarks.training.arguments --data "$(DATA)"

# Update and compile the translations of every app that has some. Needs GNU gettext.
messages: $(INSTALLED)
	for app in $(dir $(wildcard */locale)); do \
		(cd $$app && ../$(BIN)/django-admin makemessages --all --no-location --no-obsolete \
			&& ../$(BIN)/django-admin compilemessages) || exit; \
	done

# Pin what pyproject.toml asks for. Existing pins stay, unless ARGS=--upgrade.
requirements: $(INSTALLED)
	$(BIN)/uv pip compile pyproject.toml --all-extras --group dev --universal --python-version 3.11 \
		--no-annotate --custom-compile-command "make requirements" --quiet --output-file requirements-dev.txt $(ARGS)

$(INSTALLED): pyproject.toml requirements-dev.txt
	@$(PYTHON) -c 'import sys; sys.version_info >= (3, 11) or sys.exit("Usher needs Python 3.11 or later: make PYTHON=python3.11")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --requirement requirements-dev.txt --editable ".[server]"
	touch $@
