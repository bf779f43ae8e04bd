"""The extension's manifest repeats things that the server and the docs own."""

import json
import re
import runpy
from pathlib import Path

from alongside.lsp.settings import EditorSettings

CHECKOUT = Path(__file__).parents[2]
MANIFEST = json.loads((CHECKOUT / "vscode-extension/package.json").read_bytes())
PROPERTIES = MANIFEST["contributes"]["configuration"]["properties"]
DEFAULTS = {name.removeprefix("alongside."): each["default"] for name, each in PROPERTIES.items()}


def test_it_offers_each_of_the_servers_settings_with_its_default():
    for field, default in EditorSettings._field_defaults.items():
        name = re.sub(r"_(.)", lambda found: found[1].upper(), field)
        assert json.dumps(DEFAULTS[name]) == json.dumps(default), name


def test_each_setting_is_documented_with_its_default():
    page = (CHECKOUT / "docs/settings.md").read_text(encoding="utf-8")
    documented = dict(re.findall(r"^\| `(\w+)` \| `(.*?)` \|", page, re.MULTILINE))
    assert documented == {name: json.dumps(default) for name, default in DEFAULTS.items()}


def test_no_folder_chooses_a_program_or_a_source():
    restricted = MANIFEST["capabilities"]["untrustedWorkspaces"]["restrictedConfigurations"]
    assert "alongside.environment" in restricted
    for name in ("alongside.serverPath", "alongside.python", "alongside.modelSource"):
        assert PROPERTIES[name]["scope"] == "machine"


def test_its_languages_are_those_of_the_registry(capsys):
    runpy.run_path(str(CHECKOUT / "vscode-extension/scripts/languages.py"))
    committed = json.loads((CHECKOUT / "vscode-extension/src/languages.json").read_bytes())
    assert committed == json.loads(capsys.readouterr().out), "run `make languages`"
