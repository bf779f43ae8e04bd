"""Tells the names that a test runner gives to every test, going by how the project's tests do."""

import os
import re

from alongside.advice.context import Context


def is_runner_global(context: Context, name: str) -> bool:
    """Return whether the nearest other test does without an import of this name or its like."""
    table = context.language.name_hints.get("runner_globals", {})
    names = next((set(group) for group in table.get("groups", ()) if name in group), None)
    if not (names and context.project and context.path):
        return False
    bound_name, path = context.language.bound_name, str(context.path)
    if not names.isdisjoint(map(bound_name, context.inputs.usage.imports)):
        return False
    if re.search(table["always"], path):
        return True
    files, is_test = context.project.contents.files, re.compile(table["tests"]).search
    tests = sorted(file for file in files if file != path and is_test(file))
    nearest = max(tests, key=lambda file: len(os.path.commonpath([file, path])), default=None)
    return nearest is not None and names.isdisjoint(map(bound_name, files[nearest].imports))
