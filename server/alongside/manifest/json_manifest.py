"""What package.json and composer.json share: objects that map packages to version ranges."""

import json
import re
from collections.abc import Sequence
from typing import Any

from alongside.manifest.formatting import begins_line, place_among
from alongside.manifest.manifest import ManifestError
from alongside.manifest.placement import fill_empty, insert_entry
from alongside.manifest.structured import Structured, as_sentence
from alongside.text import Insertion, indentation

_EXACT = re.compile(r"\d+(?:\.\d+)+(?:[-+][\w.+-]*)?")


class JsonManifest(Structured):
    needs_version = True
    main_list: str
    development_list: str
    usual_indent: str

    def _parse(self, view: str) -> Any:
        try:
            return json.loads(view, parse_int=str, parse_float=str, parse_constant=str)
        except json.JSONDecodeError as error:
            reason = as_sentence(error.msg).removesuffix(" at").removesuffix(" starting")
            raise ManifestError(f"this is not JSON ({reason})", error.pos) from error

    def _declare(self, start: int, end: int, dev: bool, from_registry: bool = True) -> None:
        super()._declare(start, end, dev, from_registry)
        self._entries[-1] = self._entries[-1]._replace(package=unescaped(self._entries[-1].package))

    def _pair_template(self, quote: str) -> str:
        return f'{quote}: "{self._range_mark()}{{version}}"'

    def _range_mark(self) -> str:
        """Return `^`, unless most versions here are exact or start with `~`."""
        marks = [
            "" if _EXACT.fullmatch(node.text) else node.text[0]
            for table, _ in self._places
            for node in table.entries
            if node.text
        ]
        return next((mark for mark in ("", "~") if 2 * marks.count(mark) > len(marks)), "^")

    def _add(self, package: str, dev: bool, version: str | None) -> list[Insertion] | None:
        return self._add_range(package, dev, self._range_mark() + version) if version else None

    def _add_range(self, package: str, dev: bool, constraint: str) -> list[Insertion] | None:
        view, root = self._view, self._root
        main, development = self.main_list, self.development_list
        label = development if dev else main
        entry = f'"{package}": "{constraint}"'
        first = root.entries[0].entry_start if root.entries else None
        on_one_line = first is not None and not begins_line(view, first)
        unit = self.usual_indent if first is None else indentation(view, first)
        table = root.find(label)
        if table is None:
            inside = entry if on_one_line else f"\n{unit}{unit}{entry}\n{unit}"
            table, entry = root, f'"{label}": {{{inside}}}'
            labels = [node.address[-1] for node in root.entries]
            index = labels.index(development) if development in labels else len(labels)
            if main in labels:
                index = labels.index(main) + 1
        elif table.kind == "inline":
            index = self._place_of(package, [str(node.address[-1]) for node in table.entries])
        else:
            return None
        if table.entries:
            insertions = insert_entry(view, table, index, entry)
        elif on_one_line:
            insertions = [Insertion(table.start + 1, entry)]
        else:
            insertions = fill_empty(view, table, entry, unit)
        return self._checked(insertions, (label, package), constraint)

    def _place_of(self, package: str, names: Sequence[str]) -> int:
        return place_among(names, package)


def unescaped(text: str) -> str:
    """Return the text with its slashes unescaped. PHP's JSON writer escapes every one."""
    return re.sub(r"\\([\\/])", r"\1", text)
