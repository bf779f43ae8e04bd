"""setuptools' setup.cfg and tox's tox.ini. They are read, and never edited."""

import re

from alongside.ecosystems.python.manifests.requirement import (
    PYTHON,
    PythonManifest,
    names_development,
)
from alongside.manifest.formatting import line_offset
from alongside.manifest.manifest import ManifestError, within_limits

# configparser gives no positions, so it only judges the file.
_SECTION_OR_OPTION = re.compile(
    r"^(?P<indent>[ \t]*+)(?:\[(?P<section>[^\]\n]+)\]|(?P<key>\w[^=:\n]*)[=:]"
    r"(?P<value>.*(?:\n(?:(?P=indent)[ \t].*|[ \t]*+(?:[#;].*|\r)?)(?=\n|$))*+))",
    re.MULTILINE,
)
_ITEM = re.compile(r"^[ \t]*+([^\s#;][^\r\n#]*)", re.MULTILINE)
# A line may start with the environments that it is for, as in `py311,lint: ruff`.
_TOX_ITEM = re.compile(r"^[ \t]*+(?:[\w{}!,. -]+:[ \t]+)?([^\s#;{][^\r\n#]*)", re.MULTILINE)
_LISTS = {"install_requires": False, "tests_require": True, "setup_requires": True}


class SetupCfg(PythonManifest):
    def _read(self) -> None:
        self.lists_dependencies = False
        section = ""
        for match in within_limits(_SECTION_OR_OPTION.finditer(self._view)):
            section = match["section"] or section
            key = (match["key"] or "").strip().lower().replace("-", "_")
            if (section, key) == ("metadata", "name"):
                self.name = PYTHON.normalise_package(match["value"].strip())
            elif section == "options" and key in _LISTS:
                self._read_list(match, _LISTS[key])
            elif section == "options.extras_require" and key:
                self._read_list(match, names_development(key))

    def _read_list(self, option: re.Match[str], dev: bool) -> None:
        self.lists_dependencies = True
        value, start = option["value"], option.start("value")
        if value.strip().startswith("file:"):
            for name in value.strip().removeprefix("file:").split(","):
                self._include(name)
            return
        # A list on one line is split at semicolons, so it can have no markers.
        items = _ITEM if "\n" in value.rstrip() else re.compile(r"([^;\s][^;\r\n]*)")
        for item in items.finditer(value):
            self._declare_requirement(start + item.start(1), start + item.end(1), dev)

    def _validate(self) -> None:
        import configparser

        # Its pattern for an option takes quadratic time over a run of spaces.
        lines = re.sub(r"(?<=\S)[^\S\n]++", " ", self._view).split("\n")
        try:
            configparser.ConfigParser(interpolation=None).read_file(within_limits(lines))
        except configparser.Error as error:
            line = getattr(error, "lineno", None) or getattr(error, "errors", [(1,)])[0][0]
            reason = "this line is not a new section, a new option or part of a value"
            raise ManifestError(reason, line_offset(self._view, line)) from error


class ToxIni(PythonManifest):
    """Where many projects keep what their tests need, and never the whole list."""

    dev = True
    lists_dependencies = False

    def _read(self) -> None:
        for option in within_limits(_SECTION_OR_OPTION.finditer(self._view)):
            if (option["key"] or "").strip() in ("deps", "requires"):
                for item in _TOX_ITEM.finditer(option["value"]):
                    start, end = (option.start("value") + side for side in item.span(1))
                    self._read_pip_line(item[1].replace("{toxinidir}/", ""), start, end, dev=True)
        self.complete = True
