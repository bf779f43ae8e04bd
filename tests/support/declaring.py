"""A project's manifests after a package is declared for one of its files."""

from alongside.advice.context import in_file
from alongside.advice.dependencies import declare
from alongside.ecosystems import language_of
from alongside.text import apply


def declared(shop, files, importer, package, dev=False):
    """Return the project's folder, and the new text of each edited file or else the command."""
    root, workspace = shop({importer: "", **files})
    return root, declared_in(workspace, root, importer, package, dev)


def declared_in(workspace, root, importer, package, dev):
    path = root / importer
    language = language_of(path)
    project = workspace.project_of(path, language)
    context = in_file(language, project, path, language.parse("", path.suffix))
    found = declare(context, package, dev, "")
    return found.command or {
        manifest.path.relative_to(root).as_posix(): apply(manifest.text, insertions)
        for manifest, insertions in found.edits
    }
