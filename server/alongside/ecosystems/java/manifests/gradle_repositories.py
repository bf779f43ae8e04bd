"""The groups and modules that a Gradle script's content filters tie to a repository."""

import re

from alongside.ecosystems.java.manifests.gradle_outline import Statement
from alongside.manifest.bindings import SourceBinding

_OWN_REPOSITORIES = {"maven", "ivy", "flatDir", "mavenLocal"}
_INCLUSION = re.compile(r"include(Group|Module)(ByRegex|AndSubgroups)?")


def filtered_repositories(script: Statement) -> dict[str, SourceBinding]:
    """Bindings by pattern. The repositories of plug-ins and of publishing do not count."""
    bindings: dict[str, SourceBinding] = {}
    for block in script.body:
        if block.name == "repositories":
            bindings |= _bindings_in(block)
        elif block.name not in ("buildscript", "pluginManagement", "publishing"):
            bindings |= filtered_repositories(block)
    return bindings


def _bindings_in(repositories: Statement) -> dict[str, SourceBinding]:
    """A plain `content` filter does not keep an earlier repository from being asked."""
    bindings: dict[str, SourceBinding] = {}
    is_first = True
    for repository in repositories.body:
        inside = [repository, *repository.descendants()]
        words = {token.text for each in inside for token in each.tokens if token.kind == "word"}
        exclusive = is_first or repository.name == "exclusiveContent"
        exclusive &= not _OWN_REPOSITORIES.isdisjoint(words)
        patterns = [pattern for statement in inside for pattern in _included_by(statement)]
        bindings |= dict.fromkeys(patterns, SourceBinding(f"at {repository.start}", exclusive))
        is_first &= bool(patterns)
    return bindings


def _included_by(statement: Statement) -> list[str]:
    """Shell patterns. A regular expression with more than `.*` gives one that matches nothing."""
    rule, names = _INCLUSION.fullmatch(statement.name), [s.text for s in statement.strings]
    if not rule or not names:
        return []
    if rule[2] == "ByRegex":
        names = [re.sub(r"(?<!\\)\.[*+]", "*", name).replace("\\", "") for name in names]
    group, module = [*names, "*"][:2]
    return [f"{group}:{module}", *[f"{group}.*:*"] * (rule[2] == "AndSubgroups")]
