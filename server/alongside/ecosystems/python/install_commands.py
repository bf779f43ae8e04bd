"""The commands that install Python packages."""

import re
from itertools import takewhile

from alongside.manifest.install_commands import InstallCommand, InstallSyntax

_REQUIREMENT = re.compile(
    r"(?:[\w-]+::)?([A-Za-z0-9][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:[=<>!~;(].*|@[^/:]*)?", re.ASCII
)
_FILE = re.compile(r".*\.(?:whl|zip|tgz|tar(?:\.\w+)?|txt|toml)", re.IGNORECASE)
_PIP = (
    r"-\w*[rceitfC]|--(?:requirements?|(?:build-)?constraints?|overrides?|editable|target|prefix|"
    r"root|src|(?:extra-)?index-url|(?:default-)?index|index-strategy|find-links|trusted-host|"
    r"platform|python(?:-version|-platform)?|implementation|abi|upgrade-strategy|progress-bar|"
    r"(?:no|only)-binary|config-settings?|report|log|proxy|retries|timeout|exists-action|"
    r"(?:client-)?cert|cache-dir|use-(?:feature|deprecated)|root-user-action|group|color|"
    r"keyring-provider|global-option|pip-args|suffix)"
)
_UV = (
    rf"{_PIP}|-[pPmb]|--(?:optional|extra|marker|bounds|rev|tag|branch|package|script|resolution|"
    r"prerelease|exclude-newer|link-mode|torch-backend|config-file|env-file|only-group|no-group|"
    r"with-(?:requirements|editable)|(?:upgrade|reinstall|refresh|no-build-isolation)-package)"
)
_UV_FOLDER = "--directory|--project"


def _package_in(argument: str) -> str | None:
    found = _REQUIREMENT.fullmatch(argument.strip())
    return found[1] if found and not _FILE.fullmatch(found[1]) else None


def _rewrite(words: list[str]) -> list[str]:
    """Return `python -m pip install` as `pip install`, and a conda package by its name on PyPI."""
    if re.fullmatch(r"py|(?:python|pypy)[\d.]*", words[0]):
        options = [*takewhile(lambda word: word.startswith("-"), words[1:])]
        rest = words[1 + len(options) :]
        return rest if rest and options and options[-1].endswith("m") else words
    if re.fullmatch(r"uv|poetry|pdm|pipenv", words[0]) and words[1:2] == ["run"]:
        inner = words[2:]
        return _rewrite(inner) if inner and not inner[0].startswith("-") else words
    if re.fullmatch(r"conda|(?:micro)?mamba|pixi", words[0]):
        from alongside.ecosystems.python.manifests.requirement import from_conda

        names = ((word, _package_in(word)) for word in words)
        return [from_conda(name) if name else word for word, name in names if name != "python"]
    return words


SYNTAX = InstallSyntax(
    (
        InstallCommand(r"pip[\d.]* install", _PIP),
        InstallCommand(r"uv (?:add|pip install)", _UV, folder_options=_UV_FOLDER),
        InstallCommand(r"uv run", _UV, "--with|-w", _UV_FOLDER, operands=0, runs=True),
        InstallCommand(r"uv tool install|pipx install", _UV, "--with|-w", is_global=True),
        InstallCommand(r"pipx inject \S+", _PIP, is_global=True),
        InstallCommand(
            r"uvx|uv tool run|pipx run",
            _UV,
            "--with|-w",
            runs=True,
            program_options="--from|--spec",
        ),
        InstallCommand(
            r"poetry add",
            r"-[GE]|--(?:group|extras|optional|python|platform|source|markers)",
            folder_options="-C|-P|--directory|--project",
        ),
        InstallCommand(
            r"pdm add", r"-d?G|-[eLk]|--(?:group|editable|lockfile|skip|venv)", "", "-p|--project"
        ),
        InstallCommand(r"pipenv install", rf"{_PIP}|--(?:categories|extra-pip-args|pypi-mirror)"),
        InstallCommand(
            r"(?:conda|(?:micro)?mamba) (?:install|create)|pixi add",
            r"-[cnpf]|--(?:channel|name|prefix|file|solver|revision|clone|feature|platform)",
        ),
    ),
    _package_in,
    _rewrite,
)
