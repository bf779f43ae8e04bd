"""alongside/addImport, addDependency and installCommand: the steps that take up a library.

Each answers with an edit or a command. The server applies and runs neither.
"""

from collections.abc import Callable
from functools import partial

from alongside.advice.context import Context
from alongside.advice.dependencies import Declaration, declare, provision
from alongside.advice.fix import Fix, insertions_for
from alongside.advice.suggest import usual_import
from alongside.ecosystems import ecosystem_of
from alongside.lsp.edits import can_edit, document_changes, manifest_changes, workspace_edit
from alongside.lsp.places import RefusalError, context_at
from alongside.lsp.protocol import Json
from alongside.lsp.session import Session
from alongside.manifest import Manifest
from alongside.text import Insertion


def add_import(session: Session, params: Json) -> Json:
    context, library = _subject(session, params)
    document = session.documents.get(params.get("uri", ""))
    if document is None or document.language is not context.language:
        raise RefusalError("Open the file that the import should go into.")
    if not context.model.catalogue.importable[library]:
        raise RefusalError(f"{params['library']} is a tool or a plug-in, which is not imported.")
    source, imported = document.source(), usual_import(context, library)
    # In a notebook or a component, this picks the cell or the script that has the imports.
    offset = next((site.statement_span.start for site in source.imports()), 0)
    insertions = insertions_for(context, source, Fix("", (imported,), offset))
    if not insertions:
        name = context.language.bound_name(imported)
        why = f"already has the name {name}" if source.binds(name) else "has no safe place for it"
        raise RefusalError(f"{params['library']} was not imported: the file {why}.")
    edit = workspace_edit(session, document_changes(document, insertions))
    return {"title": f"Import {params['library']}", "edit": edit}


def add_dependency(session: Session, params: Json) -> Json:
    context, library = _subject(session, params)
    found = provision(context, usual_import(context, library))
    if found and found.declared:
        raise RefusalError(f"The project already declares {found.package}.")
    declaration = _declaration(session, params, partial(can_edit, session))
    if not declaration.edits:
        return _command(declaration)
    document = session.documents.get(params["uri"])
    changes = [c for edit in declaration.edits for c in manifest_changes(session, document, *edit)]
    return {"title": declaration.title, "edit": workspace_edit(session, changes)}


def install_command(session: Session, params: Json) -> Json:
    return _command(_declaration(session, params, lambda manifest, insertions: False))


def _subject(session: Session, params: Json) -> tuple[Context, int]:
    context = context_at(session, params)
    library = context.model.catalogue.id_of(params["library"])
    if library is None:
        raise RefusalError(f"No library is known as {params['library']!r}.")
    return context, library


def _declaration(
    session: Session, params: Json, may_edit: Callable[[Manifest, list[Insertion]], bool]
) -> Declaration:
    context, library = _subject(session, params)
    if context.project is None or context.project.root is None:
        raise RefusalError("Save the file first, so that it has a project.")
    found = provision(context, usual_import(context, library))
    if found is None:
        raise RefusalError(f"No package is known to provide {params['library']}.")
    document = session.documents.get(params["uri"])
    text = document.source().text if document else ""
    dev = ecosystem_of(context.language).has_dev_dependencies
    dev = dev and context.model.catalogue.library(library).development
    declaration = declare(context, found.package, dev, text, may_edit)
    if declaration is None:
        raise RefusalError(
            f"{found.package} is private, and this could ask a public index for it. "
            "Declare it yourself, with its source."
        )
    command = context.project.command_in_environment(declaration.command, declaration.folder)
    return declaration._replace(command=command)


def _command(declaration: Declaration) -> Json:
    if declaration.by_hand:
        raise RefusalError(declaration.instruction)
    return {"command": declaration.command, "folder": str(declaration.folder)}
