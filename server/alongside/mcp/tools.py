"""The tools. Each docstring is what an agent reads. Empty fields are left out of the answers."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from alongside import api
from alongside.advice.check import check
from alongside.advice.context import Context
from alongside.advice.stack import used_packages
from alongside.api.places import begin, context_at, contexts_below, existing, open_workspace
from alongside.model.catalogue import Status
from alongside.redaction import without_credentials
from alongside.verdicts import Verdict

Answer = dict[str, Any]

_LIBRARIES = 5
_MOST_PACKAGES = 80
_MOST_FINDINGS = 40

_Place = Annotated[
    str, Field(description="The project's folder or one of its files. Best given as absolute.")
]
_Language = Annotated[
    str | None, Field(description="Needed only for a folder with several languages.")
]


def find_library(
    need: Annotated[str, Field(description="A few plain words, such as: read excel files")],
    path: _Place = ".",
    language: _Language = None,
) -> Answer:
    """Find maintained libraries for a need that suit this project, best first. Call it before you
    choose a library from memory. One that is "already in use here" is best if it does the job.
    Do not add one that has an `objection`. If none fits, try other words, one need at a time.
    """
    if not need.strip():
        raise api.QuestionError("`need` is empty: say what the library should do")
    notes: list[str] = []
    found = api.search(need, path=path, language=language, count=_LIBRARIES, note=notes.append)
    packages = [row.package for row in found if row.package]
    vetted = api.vet(packages, path=path, language=language) if packages else []
    objections = {each.package: each.reason for each in vetted if each.verdict != Verdict.FINE}
    rows = [
        _filled(
            package=row.package or row.library,
            description=row.description,
            statement=row.statement,
            reason=row.reason,
            status=row.status != Status.ACTIVE and row.status,
            private=row.private,
            objection=objections.get(row.package or ""),
        )
        for row in found
    ]
    return _with_notes({"libraries": rows}, notes)


def vet_packages(
    packages: Annotated[list[str], Field(description="Names as you would install them.")],
    path: _Place = ".",
    language: _Language = None,
) -> Answer:
    """Call this before you install a package or add one to a manifest. Go ahead only on `fine`,
    which is no security audit. On `unknown`, ask the user, unless `instead` has what you meant. On
    `malicious`, `typo`, `retired`, `ignored` (by the team), `have` (the job is filled) or `misfit`
    (for another framework or version), do not install it, and see `instead`.
    """
    notes: list[str] = []
    found = api.vet(packages, path=path, language=language, note=notes.append)
    return _with_notes({"packages": [each._asdict() for each in found]}, notes)


def project_stack(path: _Place = ".", language: _Language = None) -> Answer:
    """Call this before you write code that needs a library. It lists what the project uses for
    each job, with the version and the commonest imports, and what the team prefers or rules out.
    Use these rather than add a rival. `private` marks the team's own packages, and `dev` those
    for development and tests only.
    """
    notes: list[str] = []
    chosen, place = begin(language), existing(Path(path))
    several = contexts_below(place, chosen, notes.append) if place.is_dir() else {}
    contexts = [*several.values()] or [context_at(place, chosen, notes.append)]
    return _with_notes({"projects": [_stack_of(context) for context in contexts]}, notes)


def explain_library(
    library: Annotated[str, Field(description="A package's name or an import name.")],
    path: _Place = ".",
    language: _Language = None,
) -> Answer:
    """Call this to learn what a library is: its package, usual import, status, licence, the
    `version` that the project has, the `latest` as of `date`, its rivals and what goes with it.
    `brought` means that another of the project's packages installs it.
    It is no API reference, and does not replace vet_packages.
    """
    notes: list[str] = []
    found = api.explain(library, path=path, language=language, count=_LIBRARIES, note=notes.append)
    companions = [each.package or each.library for each in found.companions]
    fields = found._asdict() | {"companions": companions}
    return _with_notes(_filled(**fields) | {"declared": found.declared}, notes)


def check_project(path: _Place = ".") -> Answer:
    """Call this after you change imports or dependencies. It finds imports that are undeclared or
    that nothing provides, and dependencies that are malicious, mistyped, unknown, retired or
    unused. Mend each finding that `fails`; the others are hints. It installs and runs nothing.
    """
    begin(None)
    place = existing(Path(path))
    folder = place if place.is_dir() else place.parent
    notes: list[str] = []
    findings = sorted(
        check(open_workspace(), place, note=notes.append), key=lambda each: not each.fails
    )
    rows = [
        {
            "path": os.path.relpath(each.path, folder),
            "line": each.line,
            "kind": each.kind,
            "message": each.message,
            "fails": each.fails,
        }
        for each in findings[:_MOST_FINDINGS]
    ]
    others = Counter(each.kind for each in findings[_MOST_FINDINGS:])
    return _with_notes({"findings": rows} | _filled(not_shown=dict(others)), notes)


TOOLS = find_library, vet_packages, project_stack, explain_library, check_project


def _stack_of(context: Context) -> Answer:
    used, project = used_packages(context), context.project
    rows = [
        _filled(**row._asdict() | {"declared": None}, undeclared=not row.declared)
        for row in used[:_MOST_PACKAGES]
    ]
    return (
        _filled(
            folder=project and project.root and str(project.root),
            language=context.language.name,
            preferred=project and sorted(project.team_config.prefer),
            ruled_out=project and sorted(project.team_config.ignore),
        )
        | {"packages": rows}
        | _filled(other_packages=[row.package for row in used[_MOST_PACKAGES:]])
    )


def _filled(**fields: object) -> Answer:
    return {name: value for name, value in fields.items() if value}


def _with_notes(answer: Answer, notes: list[str]) -> Answer:
    return answer | _filled(notes=[*map(without_credentials, notes)])
