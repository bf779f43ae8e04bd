import json

import pytest
from support.projects import project_at

from alongside.advice.context import in_file, with_libraries
from alongside.advice.explain import explain
from alongside.advice.fix import Wanted, fixes_at
from alongside.advice.import_versions import for_version, moves_by_module
from alongside.ecosystems import LANGUAGES, language_of


def npm(**ranges):
    declared = {name.replace("_", "-"): wanted for name, wanted in ranges.items()}
    return {"package.json": json.dumps({"dependencies": declared})}


@pytest.fixture
def opened(shop):
    def opened(name, text, files):
        root, workspace = shop({name: text, **files})
        path = root / name
        source = language_of(path).parse(text, path.suffix)
        return in_file(language_of(path), project_at(path, workspace), path, source), source

    return opened


@pytest.mark.parametrize(
    ("files", "statement"),
    [
        (npm(express_jwt="^8.5.1"), 'import { expressjwt } from "express-jwt";'),
        (npm(), 'import { expressjwt } from "express-jwt";'),
        (npm(express_jwt="^6.1.0"), 'import expressJwt from "express-jwt";'),
        (
            npm(express_jwt="*") | {"yarn.lock": 'express-jwt@*:\n  version "5.3.3"\n'},
            'import expressJwt from "express-jwt";',
        ),
    ],
)
def test_the_usual_import_is_that_of_the_projects_version(opened, files, statement):
    context, _ = opened("a.ts", "", files)
    assert explain(context, "express-jwt", 0).statement == statement


@pytest.mark.parametrize(
    ("name", "text", "files", "first"),
    [
        ("a.tsx", "useChat()", npm(ai="^6.0.0"), 'import { useChat } from "@ai-sdk/react";'),
        ("a.ts", "jwtDecode(a)", npm(jwt_decode="^3"), 'import jwtDecode from "jwt-decode";'),
        ("a.ts", "jwtDecode(a)", npm(jwt_decode="^4"), 'import { jwtDecode } from "jwt-decode";'),
        (
            "a.py",
            "BaseSettings()",
            {"requirements.txt": "pydantic==2.9\n"},
            "from pydantic_settings import BaseSettings",
        ),
    ],
)
def test_a_fix_is_for_the_projects_version(opened, name, text, files, first):
    context, source = opened(name, text, files)
    fixes = fixes_at(context, source, 0, 0, Wanted(missing_dependencies=False))
    assert context.language.render(fixes[0].imports[0]) == first


def test_a_name_that_the_version_lacks_is_not_offered(opened):
    def modules(version):
        context, source = opened("a.tsx", "useNavigate()", npm(react_router_dom=version))
        fixes = fixes_at(context, source, 0, 0, Wanted(missing_dependencies=False))
        return {imported.module for fix in fixes for imported in fix.imports}

    assert "react-router-dom" in modules("^6")
    assert "react-router-dom" not in modules("^5")


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_every_move_leads_to_an_import_that_moves_no_further(language):
    context = with_libraries(language, [])
    moves = {move for found in moves_by_module(language).values() for move in found}
    for subject, _, old, new, _ in moves:
        if new:
            assert for_version(context, new) == new
        if old and subject != language.name and not subject.startswith("runtime:"):
            assert for_version(context, old) == new


@pytest.mark.parametrize(
    ("version", "text"),
    [("^8", '{ expressjwt } from "express-jwt"'), ("^6", 'expressJwt from "express-jwt"')],
)
def test_completion_is_for_the_projects_version(editor, write, tmp_path, version, text):
    write("package.json", npm(express_jwt=version)["package.json"])
    items = editor.completion(editor.open(tmp_path / "a.ts", "import express-j$0")).items
    assert text in items[0].text_edit.new_text
