"""Which statements of a Gradle script apply to a project, and which configurations see others."""

from alongside.ecosystems.java.manifests.gradle_outline import Statement

ROOT = ""
"""The path of the script's own project. That of `:a:b` is `a/b`."""

_ABOUT_OTHER_PROJECTS = {"subprojects", "project", "configure"}
_ABOUT_ITS_OWN = {"apply", "dependencies", "dependencyManagement", "plugins", "testing"}
_SOURCE_SET_CONTAINERS = {"sourceSets", "suites"}
_MAIN = {"api", "compile", "implementation"}


def project_path(name: str) -> str:
    return name.strip(":").replace(":", "/")


def applying_to(top: Statement, project: str) -> Statement:
    """Return a block without the statements that surely configure only other projects."""
    block = Statement(0)
    for each in top.body:
        if project == ROOT:
            block.body += [each] * (each.name not in _ABOUT_OTHER_PROJECTS)
        elif each.name not in _ABOUT_ITS_OWN and _project_of(each) in (None, project):
            block.body.append(each)
    return block


def block_of(top: Statement, project: str) -> Statement | None:
    """Return the block that configures this project and no other."""
    if project == ROOT:
        return top
    return next((each for each in top.body if _project_of(each) == project and each.braces), None)


def _project_of(statement: Statement) -> str | None:
    is_named = statement.name == "project" and statement.strings
    return project_path(statement.strings[0].text) if is_named else None


def source_set_declaration(block: Statement, name: str) -> Statement | None:
    """Return the block's statement that makes the source set or test suite of that name."""
    for outer in block.body:
        for each in outer, *outer.descendants():
            words = {word for token in each.tokens for word in token.text.split(".")}
            inner = {t.text.partition(".")[0] for child in each.body for t in child.tokens[:3]}
            if not _SOURCE_SET_CONTAINERS.isdisjoint(words) and name in words | inner:
                return outer
    return None


def is_seen_by(declared: str, configuration: str) -> bool:
    """Return whether what is `declared` in one configuration is resolved along with another."""
    for suffix in "Implementation", "CompileOnly", "Compile":
        if configuration.endswith(suffix):
            name = configuration.removesuffix(suffix)
            inherited = {"test": _MAIN, "androidTest": _MAIN, "testFixtures": {"api"}}.get(name, ())
            return declared in (configuration, f"{name}Implementation", f"{name}Api", *inherited)
    return declared == configuration or (declared in _MAIN and "Processor" not in configuration)
