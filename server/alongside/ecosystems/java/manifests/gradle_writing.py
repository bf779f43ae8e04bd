"""One more line in a Gradle script's `dependencies`, in the manner of its neighbours."""

import re
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from alongside.ecosystems.java.manifests.build import is_processor
from alongside.ecosystems.java.manifests.gradle_outline import CONDITIONS, GradleScript, Statement
from alongside.manifest.formatting import begins_line
from alongside.manifest.name_patterns import matches
from alongside.text import Insertion, indentation, line_break, line_end

# These make the configuration `implementation`, without which a dependency is an error.
_JAVA_PLUGINS = "java java-library application war groovy com.android.* org.jetbrains.kotlin.jvm"


class SourceSet(NamedTuple):
    name: str
    made_at: int
    """Its configurations do not exist above this offset. 0 if a plug-in makes them."""


class GradleWriter:
    """It writes in `block`. `plugins` has the name of the statement that applies each."""

    def __init__(
        self,
        text: str,
        script: GradleScript,
        block: Statement | None,
        is_kotlin: bool,
        plugins: Mapping[str, str],
        source_set: SourceSet,
    ) -> None:
        self._source_set = source_set
        self._text, self._script, self._is_kotlin = text, script, is_kotlin
        lists = [s for s in (block.body if block else ()) if s.name == "dependencies" and s.braces]
        usable = (listed for listed in lists if listed.start >= source_set.made_at)
        self._list = max(usable, key=lambda listed: len(listed.body), default=None)
        self._has_place = self._list is not None or block is script.top
        self._all_written = [statement for listed in lists for statement in listed.body]
        self._written = self._list.body if self._list else []
        names = {statement.name for statement in self._all_written}
        self._is_old = "compile" in names and names.isdisjoint(
            ("implementation", "testImplementation")
        )
        java = [how for plugin, how in plugins.items() if matches(plugin, _JAVA_PLUGINS)]
        self._is_applied_late = set(java) == {"apply"}
        self._is_java = bool(java) or any(
            matches(name, "api compile compileOnly *mplementation testCompile") for name in names
        )

    def add(
        self, package: str, notation: str, dev: bool, quoted: bool, platforms: Mapping[str, str]
    ) -> list[Insertion]:
        """Return the insertions that declare the package, or none if this may not be Java."""
        if not self._is_java or not self._has_place:
            return []
        lines = self.lines(package, notation, dev, quoted, platforms)
        offset, added = self._placed(lines, self._neighbour(dev, lines))
        return [Insertion(offset, added.replace("\n", line_break(self._text)))]

    def lines(
        self, package: str, notation: str, dev: bool, quoted: bool, platforms: Mapping[str, str]
    ) -> list[str]:
        """Return the statements. `platforms` has what each configuration must gain first."""
        return [
            self._statement(configuration, *argument)
            for configuration in self.configurations(package, dev)
            for argument in ((platforms.get(configuration, ""), False), (notation, quoted))
            if argument[0]
        ]

    def configurations(self, package: str, dev: bool) -> list[str]:
        if is_processor(package):
            return [self._named(role, dev) for role in ("compileOnly", "annotationProcessor")]
        return [self._configuration(dev)]

    def line(self, dev: bool, notation: str) -> str:
        return self._statement(self._configuration(dev), notation, True)

    def _configuration(self, dev: bool) -> str:
        return self._named("compile" if self._is_old else "implementation", dev)

    def _named(self, role: str, dev: bool) -> str:
        """What tests import goes to the main code's configuration if that imports it too."""
        name = self._source_set.name
        return f"{name}{role[0].upper()}{role[1:]}" if dev or "test" not in name.lower() else role

    def _callable(self, configuration: str) -> str:
        """Kotlin has a function only for what exists before the script runs. A string does too."""
        kinds = {s.tokens[0].kind for s in self._all_written if s.name == configuration}
        is_own = self._source_set.made_at and configuration.startswith(self._source_set.name)
        is_late = kinds or is_own or self._is_applied_late
        is_string = self._is_kotlin and is_late and "word" not in kinds
        return f'"{configuration}"' if is_string else configuration

    def _statement(self, configuration: str, notation: str, quoted: bool) -> str:
        models = [s for s in self._all_written if len(s.tokens) > 1 and not s.body]
        calls = sum(model.tokens[1].kind == "(" for model in models)
        quotes = [self._text[string.start] for model in models for string in model.strings]
        is_double = self._is_kotlin or "$" in notation or 2 * quotes.count('"') > len(quotes)
        quote = ('"' if is_double else "'") * quoted
        argument = f"{quote}{notation}{quote}"
        is_call = self._is_kotlin or 2 * calls > len(models)
        name = self._callable(configuration)
        return f"{name}({argument})" if is_call else f"{name} {argument}"

    def _placed(self, lines: list[str], above: Statement | None) -> tuple[int, str]:
        text, listed = self._text, self._list
        inner = [s for top in self._script.top.body for s in top.body if begins_line(text, s.start)]
        unit = (indentation(text, inner[0].start) if inner else "") or "    "
        if not listed or not listed.braces:
            rows = "".join(f"\n{unit}{line}" for line in lines)
            return line_end(text, len(text.rstrip())), f"\n\ndependencies {{{rows}\n}}"
        outer = indentation(text, listed.start)
        model = above or next(iter(self._written), None)
        is_laid_out = model and begins_line(text, model.start)
        indent = indentation(text, model.start) if model and is_laid_out else outer + unit
        rows = "".join(f"\n{indent}{line}" for line in lines)
        after = above.end if above else listed.braces[0]
        end = line_end(text, after)
        rest = text[after:end].lstrip(" \t;")
        if not rest or rest.startswith("//"):
            return end, rows
        return after, f"{rows}\n{outer if rest.startswith('}') else indent}"

    def _neighbour(self, dev: bool, lines: list[str]) -> Statement | None:
        """The statement to go below: the last of the same configuration, or else of its kind."""
        # Without braces, a condition takes in the next line, and an `else` may follow that.
        guarded = [b for a, b in pairwise(self._written) if a.name in CONDITIONS and not a.braces]
        plain = [s for s in self._written if s.name not in CONDITIONS and s not in guarded]
        same = [s for s in plain if s.name == self._configuration(dev)]
        alike = [s for s in plain if dev or "test" not in s.name.lower()]
        variables = set(re.findall(r"\$\{?(\w+)", " ".join(lines)))
        defining = [s for s in plain if not variables.isdisjoint(t.text for t in s.tokens[:2])]
        return max((same or alike) + defining, key=lambda s: s.start, default=None)
