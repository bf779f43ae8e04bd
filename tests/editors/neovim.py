"""Real Neovim, set up with the very lines in docs/editors.md. `make neovim-test` runs this."""

import json
import os
import re
import subprocess
from pathlib import Path

from support.command import COMMAND
from support.files import write_files

HERE = Path(__file__).parent

# A file, the completion to take at its $0, and what the file must then hold. The wide characters
# would move the edit if editor and server counted columns differently.
CASES = {
    "a.py": ('"é😀"; import reques$0\n', "requests", '"é😀"; import requests\n'),
    "a.js": ('/* é😀 */ import x from "expre$0";\n', "express", '*/ import x from "express";'),
    "a.tsx": ('import x from "axio$0";\n', "axios", 'from "axios";'),
    "A.java": ("import com.google.gso$0\n", "com.google.gson", "import com.google.gson"),
    "A.cs": ("using Serilo$0\n", "Serilog", "using Serilog"),
    "a.php": ("<?php\nuse Monolo$0\n", "Monolog", "use Monolog"),
    "a.rb": ('require "nokogir$0"\n', "nokogiri", 'require "nokogiri"\n'),
    "api/requirements.txt": ("flas$0\n", "flask", "flask"),
    "web/package.json": ('{"dependencies": {"expre$0"}}\n', "express", '{"express": "'),
}


def test_completion_and_hover_in_each_language(tmp_path):
    docs = (HERE.parents[1] / "docs" / "editors.md").read_text(encoding="utf-8")
    [setup] = re.findall(r"```lua\n(.*?)```", docs, re.DOTALL)
    files = {name: snippet for name, (snippet, _, _) in CASES.items()}
    project = write_files(tmp_path / "project", files | {".git/HEAD": ""})
    write_files(tmp_path, {"init.lua": setup})
    labels = json.dumps({name: label for name, (_, label, _) in CASES.items()})
    folders = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA", "STATE", "CACHE")}
    neovim = os.environ.get("NEOVIM", "nvim")
    result = subprocess.run(
        [neovim, "--headless", "-u", tmp_path / "init.lua", "-l", HERE / "neovim.lua", labels],
        cwd=project,
        env=os.environ | folders | {"PATH": f"{COMMAND.parent}{os.pathsep}{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    assert result.returncode == 0, result.stderr
    hovers = json.loads(result.stdout)
    for name, (_, label, expected) in CASES.items():
        assert expected in (project / name).read_text(encoding="utf-8")
        assert label.lower() in hovers[name].replace("\\", "").lower()
