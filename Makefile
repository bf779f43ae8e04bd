# Each target installs what it needs, into .venv, .tools and vscode-extension/node_modules.

PYTHON ?= python3
BIN := .venv/bin
CODE_SERVER ?= .tools/code-server
CONDA ?= $(firstword $(shell for name in micromamba mamba conda; do command -v $$name || true; done))
NPM := npm --prefix vscode-extension
NODE_MODULES := vscode-extension/node_modules/.package-lock.json

.PHONY: demo test install-test lint lint-python lint-extension extension editor-test

demo: .venv/.server
	$(BIN)/alongside suggest examples/churn/train.py -n 8
	$(BIN)/alongside suggest examples/shop-api/src/server.js -n 8

test: .venv/.development
	$(BIN)/pytest

# Installs a built wheel, and the last commit by its git URL, in new environments elsewhere.
install-test: .venv/.development
	$(BIN)/pytest tests/install/installations.py

lint: lint-python lint-extension

lint-python: .venv/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-extension: $(NODE_MODULES)
	$(NPM) run lint

# Builds vscode-extension/alongside.vsix.
extension: $(NODE_MODULES)
	$(NPM) run package

# Drives real VS Code in Chromium. Screenshots go to vscode-extension/dist/screenshots.
editor-test: .venv/.server extension $(CODE_SERVER)/bin/code-server
	command -v chromium || { apt-get update && apt-get install -y chromium; }
	CODE_SERVER="$(abspath $(CODE_SERVER))" $(NPM) test

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/.server: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install -qq --disable-pip-version-check --editable .
	$(BIN)/python -m compileall -q server
	@touch $@

.venv/.development: pyproject.toml | .venv/pyvenv.cfg
	$(BIN)/pip install -qq --disable-pip-version-check --editable '.[train,dev]'
	$(BIN)/python -m compileall -q server
	@touch $@ .venv/.server

$(NODE_MODULES): vscode-extension/package-lock.json
	$(NPM) ci --ignore-scripts

$(CODE_SERVER)/bin/code-server:
	$(if $(CONDA),,$(error The editor test needs micromamba, mamba or conda to install code-server))
	$(CONDA) create --yes --quiet --prefix "$(abspath $(CODE_SERVER))" --channel conda-forge code-server=4.114
