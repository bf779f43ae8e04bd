"""alongside/add, addImport, addDependency and installCommand: the steps that take up a library.

Each answers with an edit, an instruction, or both. The server applies and runs nothing.
"""

from collections.abc import Callable
from functools import partial

from alongside.advice.context import Context
from alongside.advice.dependencies import Declaration, declare, manifests_for, provision
from alongside.advice.fix import is_loaded_once_declared
from alongside.advice.suggest import usual_import
from alongside.ecosystems import ecosystem_of, is_manifest
from alongside.lsp.edits import (
    TextChange,
    can_edit,
    document_changes,
    manifest_changes,
    workspace_edit,
)
from alongside.lsp.places import RefusalError, context_at, import_insertions
from alongside.lsp.protocol import Json
from alongside.lsp.requests.execute_command import instruction_for
from alongside.lsp.session import Session
from alongside.manifest import Manifest
from alongside.text import Insertion


def add(session: Session, params: Json) -> Json:
    """Return the import and the dependency as one edit, less what is there or has no place."""
    adoption = _Adoption(session, params)
    steps = [adoption.add_import] if adoption.needs_import else []
    refusals = []
    for step in (*steps, adoption.add_dependency):
        try:
            step()
        except RefusalError as refusal:
            refusals.append(refusal.message)
    if answer := adoption.answer():
        return answer
    raise RefusalError(" ".join(refusals))


def add_import(session: Session, params: Json) -> Json:
    adoption = _Adoption(session, params)
    adoption.add_import()
    return adoption.answer()


def add_dependency(session: Session, params: Json) -> Json:
    adoption = _Adoption(session, params)
    adoption.add_dependency()
    return adoption.answer()


def install_command(session: Session, params: Json) -> Json:
    declaration = _Adoption(session, params).declaration(lambda manifest, insertions: False)
    return instruction_for(session, declaration)


class _Adoption:
    """Gathers the changes that bring one library into a file or a project."""

    def __init__(self, session: Session, params: Json) -> None:
        self._session = session
        self._context: Context = context_at(session, params)
        self._name = params["library"]
        library = self._context.model.catalogue.id_of(self._name)
        if library is None:
            raise RefusalError(f"No library is known as {self._name!r}.")
        self._id = library
        self._library = self._context.model.catalogue.library(library)
        self._import = usual_import(self._context, library)
        self._document = session.documents.get(params.get("uri", ""))
        self._text = self._document.source().text if self._document else ""
        self._titles: list[str] = []
        self._changes: list[TextChange] = []
        self._instruction: Json = {}

    @property
    def needs_import(self) -> bool:
        context = self._context
        return not (
            context.source is None
            or (context.path and is_manifest(context.path))
            or not self._library.importable
            or (self._library.development and context.is_production_code)
            or (self._library.package and is_loaded_once_declared(context))
        )

    def add_import(self) -> None:
        context, source = self._context, self._context.source
        if self._document is None or source is None:
            raise RefusalError("Open the file that the import should go into.")
        if not self._library.importable:
            raise RefusalError(f"{self._name} is a tool or a plug-in, which is not imported.")
        present = (site.imported for site in source.imports())
        if any(context.model.catalogue.find(i.module, i.name) == self._id for i in present):
            raise RefusalError(f"The file already imports {self._name}.")
        insertions = import_insertions(context, source, self._id)
        if not insertions:
            name = context.language.bound_name(self._import)
            why = f"already has the name {name}" if source.binds(name) else "has no place for it"
            raise RefusalError(f"{self._name} was not imported: the file {why}.")
        self._titles.append(f"Import {self._name}")
        self._changes += document_changes(self._document, insertions)

    def add_dependency(self) -> None:
        found = provision(self._context, self._import)
        if found and found.declared:
            raise RefusalError(f"The project already declares {found.package}.")
        declaration = self.declaration(partial(can_edit, self._session))
        for edit in declaration.edits:
            self._changes += manifest_changes(self._session, self._document, *edit)
        if declaration.edits:
            self._titles.append(declaration.title)
            return
        has_manifest = any(m.lists_dependencies for m in manifests_for(self._context, self._text))
        why = "The manifest cannot be edited safely" if has_manifest else "There is no manifest yet"
        self._instruction = instruction_for(self._session, declaration)
        self._instruction["message"] = f"{why}. {self._instruction['message']}"

    def declaration(self, may_edit: Callable[[Manifest, list[Insertion]], bool]) -> Declaration:
        context = self._context
        if context.project is None or context.project.root is None:
            raise RefusalError("Save the file first, so that it has a project.")
        found = provision(context, self._import)
        if found is None:
            raise RefusalError(f"No package is known to provide {self._name}.")
        dev = ecosystem_of(context.language).has_dev_dependencies and self._library.development
        declaration = declare(context, found.package, dev, self._text, may_edit)
        if declaration is None:
            raise RefusalError(
                f"{found.package} is private, and this could ask a public index for it. "
                "Declare it yourself, with its source."
            )
        return declaration

    def answer(self) -> Json:
        if not self._changes:
            return self._instruction
        edit = workspace_edit(self._session, self._changes)
        return {"title": ". ".join(self._titles), "edit": edit, **self._instruction}
