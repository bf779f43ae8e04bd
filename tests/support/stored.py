"""The made-up repositories that tests/stored/corpus was extracted from."""

from pathlib import Path

from support.extraction import commit

STORED = Path(__file__).parents[1] / "stored"

_PYTHON = (
    ("flask", "from acme_auth import require_staff", "acme-auth"),
    ("pandas", "from lakehouse import read_snapshot", "acme-lakehouse"),
)
_OTHER_LANGUAGES = {
    "app.js": 'import express from "express";\nconst shopServer = express();\n',
    "App.java": "import com.google.gson.Gson;\nclass App { Gson orderReader; }\n",
    "App.cs": "using Serilog;\nclass App { ILogger orderLogger; }\n",
    "app.php": "<?php\nuse Monolog\\Logger;\n$orderLogger = new Logger('shop');\n",
    "app.rb": 'require "sinatra"\nget("/orders") { "none" }\n',
    "package.json": '{"dependencies": {"express": "^5.0.0"}}\n',
    "settings.py": 'import flask\nPASSWORD = "correcthorsebatt"\n',
}


def write_repositories(folder):
    """Returns their URLs, and the variables with which git finds those in `folder`.

    A journal holds its repositories' addresses, which must be the same on every machine.
    """
    repositories = {"shop": _OTHER_LANGUAGES}
    for number in range(10):
        public, statement, package = _PYTHON[number % len(_PYTHON)]
        name = statement.split()[-1]
        repositories[f"service{number}"] = {
            "requirements.txt": f"{public}\n{package}\n",
            "main.py": f"import {public}\n{statement}\nfirst{number} = {name}()\n",
            "jobs.py": f"import os, {public}, part{number}\n{statement}\nsecond = {name}()\n",
        }
    for name, files in repositories.items():
        commit(folder / name, files)
    return [f"file:///acme/{name}" for name in repositories], {
        "GIT_CONFIG_COUNT": "1",
        "GIT_CONFIG_KEY_0": f"url.{folder.as_uri()}/.insteadOf",
        "GIT_CONFIG_VALUE_0": "file:///acme/",
    }
