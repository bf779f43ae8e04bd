# Each target installs what it needs, into .venv, .tools and vscode-extension/node_modules.

PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip -qq --disable-pip-version-check
CODE_SERVER ?= .tools/code-server
NEOVIM ?= .tools/neovim/bin/nvim
MANAGERS := $(abspath .tools/managers)
CONDA ?= $(firstword $(shell for name in micromamba mamba conda; do command -v $$name || true; done))
NPM := npm --prefix vscode-extension
NODE_MODULES := vscode-extension/node_modules/.package-lock.json
WHEELS := vscode-extension/dist/wheels
PLATFORMS ?= all

.PHONY: languages demo test install-test lint lint-python lint-extension editor-test neovim-test
.PHONY: extension offline-extensions extension-wheels managers-test offline-test shells-test

demo: .venv/.server
	$(BIN)/alongside suggest examples/churn/train.py -n 8
	$(BIN)/alongside suggest examples/shop-api/src/server.js -n 8

test: .venv/.development
	$(BIN)/pytest

# Installs a built wheel, and the last commit by its git URL, in new environments elsewhere.
install-test: .venv/.development
	$(BIN)/pytest tests/install/installations.py

languages: .venv/.development
	$(BIN)/python vscode-extension/scripts/languages.py > vscode-extension/src/languages.json

lint: lint-python lint-extension

lint-python: .venv/.development
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

lint-extension: $(NODE_MODULES)
	$(NPM) run lint

# Builds vscode-extension/alongside.vsix.
extension: extension-wheels $(NODE_MODULES)
	$(NPM) run package

# Builds vscode-extension/alongside-PLATFORM.vsix, with the dependencies, for each of PLATFORMS.
offline-extensions: extension-wheels $(NODE_MODULES) .tools/offline/bin/uv
	$(NPM) run package -- $(PLATFORMS)

# setuptools would put whatever an earlier build left in build/ into the wheel.
extension-wheels: .venv/pyvenv.cfg
	rm -rf build $(WHEELS)
	$(PIP) wheel --no-deps --wheel-dir $(WHEELS) . pip
	rm -rf build

# Drives real VS Code in Chromium. A failure leaves a picture in vscode-extension/dist/screenshots.
# The tests' package index serves .tools/index, so that they need no network themselves.
editor-test: .venv/.server extension .tools/peer/bin/ty $(CODE_SERVER)/bin/code-server
	command -v chromium || { apt-get update && apt-get install -y chromium; }
	rm -rf .tools/index
	$(PIP) download --only-binary :all: --dest .tools/index "$$(ls $(WHEELS)/alongside-*.whl)[mcp]"
	CODE_SERVER="$(abspath $(CODE_SERVER))" $(NPM) test

# Installs this machine's offline package in real VS Code, with no index to ask.
offline-test: .venv/.server $(CODE_SERVER)/bin/code-server
	$(MAKE) offline-extensions PLATFORMS="linux-x64 win32-x64"
	CODE_SERVER="$(abspath $(CODE_SERVER))" $(NPM) run test:offline

# Has sh, PowerShell and an implementation of cmd.exe's rules read the install commands.
shells-test: .venv/.development .tools/powershell/bin/pwsh .tools/mslex
	POWERSHELL="$(abspath .tools/powershell/bin/pwsh)" PYTHONPATH=.tools/mslex \
		$(BIN)/pytest tests/shells/real_shells.py

# Drives real Neovim, set up with the lines in docs/editors.md.
neovim-test: .venv/.development $(NEOVIM)
	NEOVIM="$(abspath $(NEOVIM))" $(BIN)/pytest tests/editors/neovim.py

# Has real package managers read manifests before and after an edit.
managers-test: .venv/.development $(MANAGERS)/.installed
	PACKAGE_MANAGERS="$(MANAGERS)" $(BIN)/pytest tests/managers/real_*.py

# conda-forge has no Composer, so Debian's is unpacked, with the PHP libraries that it needs.
$(MANAGERS)/.installed:
	$(if $(CONDA),,$(error The package managers' test needs micromamba, mamba or conda))
	rm -rf "$(MANAGERS)"
	$(CONDA) create --yes --quiet --prefix "$(MANAGERS)" --channel conda-forge python=3.12 pip \
		pixi nodejs deno bun php ruby openjdk maven=3 gradle=9 dotnet-sdk=10 dotnet-runtime=10
	"$(MANAGERS)/bin/pip" install -qq uv poetry pipenv pdm hatch
	npm install --prefix "$(MANAGERS)" --ignore-scripts pnpm@10
	mkdir "$(MANAGERS)/debian"
	cd "$(MANAGERS)/debian" && apt-get download -qq composer jsonlint \
		$$(apt-cache depends --recurse --important composer | grep '^php-') \
		&& for package in *.deb; do dpkg --extract $$package .; done
	@touch $@

.venv/pyvenv.cfg:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed.")'
	$(PYTHON) -m venv .venv

.venv/.server: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --editable .
	$(BIN)/python -m compileall -q server
	@touch $@

.venv/.development: pyproject.toml | .venv/pyvenv.cfg
	$(PIP) install --editable '.[train,dev]'
	$(BIN)/python -m compileall -q server
	@touch $@ .venv/.server

.tools/offline/bin/uv: | .venv/pyvenv.cfg
	$(BIN)/python -m venv --upgrade-deps .tools/offline
	.tools/offline/bin/pip install -qq uv

# A main Python server, for the extension to run beside.
.tools/peer/bin/ty: | .venv/pyvenv.cfg
	$(PIP) install --target .tools/peer ty==1.5.0

$(NODE_MODULES): vscode-extension/package-lock.json
	$(NPM) ci --ignore-scripts

$(CODE_SERVER)/bin/code-server:
	$(if $(CONDA),,$(error The editor test needs micromamba, mamba or conda to install code-server))
	$(CONDA) create --yes --quiet --prefix "$(abspath $(CODE_SERVER))" --channel conda-forge code-server=4.114

.tools/powershell/bin/pwsh:
	$(if $(CONDA),,$(error The shells' test needs micromamba, mamba or conda to install PowerShell))
	$(CONDA) create --yes --quiet --prefix "$(abspath .tools/powershell)" --channel conda-forge powershell

.tools/mslex: | .venv/pyvenv.cfg
	$(PIP) install --target $@ mslex==1.3.0

.tools/neovim/bin/nvim:
	$(if $(CONDA),,$(error The Neovim test needs micromamba, mamba or conda, or NEOVIM=/path/to/nvim))
	$(CONDA) create --yes --quiet --prefix "$(abspath .tools/neovim)" --channel conda-forge nvim=0.12
