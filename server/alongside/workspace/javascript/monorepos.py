"""Where pnpm and Lerna, which keep the list outside package.json, say that packages are."""

from pathlib import Path

from alongside.workspace.disk import Disk, lookup, strings
from alongside.workspace.javascript.aliases import read_json


def tool_globs(disk: Disk, folder: Path) -> list[str]:
    globs = strings(lookup(read_json(disk, folder / "lerna.json"), "packages"))
    if text := disk.text(folder / "pnpm-workspace.yaml"):
        import yaml

        try:
            globs += strings(lookup(yaml.safe_load(text), "packages"))
        except yaml.YAMLError:
            return globs
    return globs
