"""The model's answers for one context, each worked out once.

Most keystrokes and all cursor moves leave the context as it was.
"""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from alongside.advice.preferences import Preferences
from alongside.model.model import Model, NameFix
from alongside.model.model_input import ModelInput


class Rankings:
    """The arrays have the preferences in them. Callers share them, and must not change them."""

    def __init__(self, model: Model, inputs: ModelInput, preferences: Preferences) -> None:
        self._model = model
        self._context = inputs
        self._preferences = preferences
        self._fixes: dict[str, list[NameFix]] = {}

    @cached_property
    def next_imports(self) -> NDArray[np.float32]:
        return self._preferences.adjust(self._model.next_imports(self._context))

    @cached_property
    def discoveries(self) -> NDArray[np.float32]:
        scores = self._model.discoveries(self._context)
        return self._preferences.adjust(self._preferences.substitute(scores))

    def imports_for(self, name: str) -> list[NameFix]:
        if name not in self._fixes:
            self._fixes[name] = self._model.imports_for(name, self._context)
        return self._fixes[name]

    @cached_property
    def in_file(self) -> frozenset[int]:
        """The third-party libraries that the file imports."""
        catalogue = self._model.catalogue
        found = {catalogue.find(module, name) for module, name, _ in self._context.usage.imports}
        return frozenset(i for i in found if i is not None and not catalogue.standard[i])

    @cached_property
    def in_project(self) -> frozenset[int]:
        """The third-party libraries that the project's other files import, or that it declares."""
        catalogue, inputs = self._model.catalogue, self._context
        found = {i for package in inputs.declared for i in catalogue.for_package(package)}
        if inputs.project_imports:
            used = (inputs.project_imports.uses(inputs.file) > 0) & ~catalogue.standard
            found.update(np.flatnonzero(used).tolist())
        return frozenset(found)

    @cached_property
    def in_use(self) -> frozenset[int]:
        """The file's and the project's together."""
        return self.in_file | self.in_project


rankings_for = lru_cache(maxsize=4)(Rankings)
