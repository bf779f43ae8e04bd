"""One more line in a Gradle script's `dependencies`, in the manner of its neighbours."""

import re
from collections.abc import Collection
from itertools import pairwise

from alongside.ecosystems.java.manifests.build import is_processor
from alongside.ecosystems.java.manifests.gradle_outline import CONDITIONS, GradleScript, Statement
from alongside.manifest.formatting import begins_line
from alongside.manifest.name_patterns import matches
from alongside.text import Insertion, indentation, line_break, line_end

# These make the configuration `implementation`, without which a dependency is an error.
_JAVA_PLUGINS = "java java-library application war groovy com.android.* org.jetbrains.kotlin.jvm"


class GradleWriter:
    def __init__(
        self,
        text: str,
        script: GradleScript,
        is_kotlin: bool,
        plugins: Collection[str],
        test_set: str,
    ) -> None:
        self._test_set = test_set
        self._text, self._script, self._is_kotlin = text, script, is_kotlin
        lists = [s for s in script.top.body if s.name == "dependencies" and s.braces]
        self._list = max(lists, key=lambda listed: len(listed.body), default=None)
        self._written = self._list.body if self._list else []
        names = {statement.name for statement in self._written}
        self._is_old = "compile" in names and names.isdisjoint(
            ("implementation", "testImplementation")
        )
        self._is_java = any(matches(plugin, _JAVA_PLUGINS) for plugin in plugins) or any(
            matches(name, "api compile compileOnly *mplementation testCompile") for name in names
        )

    def add(self, package: str, notation: str, dev: bool, quoted: bool = True) -> list[Insertion]:
        """Return the insertions that declare the package, or none if this may not be Java."""
        if not self._is_java:
            return []
        lines = [self.line(dev, notation, quoted)]
        if is_processor(package):
            roles = (
                (f"{self._test_set}CompileOnly", f"{self._test_set}AnnotationProcessor")
                if dev
                else ("compileOnly", "annotationProcessor")
            )
            lines = [self._statement(role, notation, quoted) for role in roles]
        offset, added = self._placed(lines, self._neighbour(dev, notation))
        return [Insertion(offset, added.replace("\n", line_break(self._text)))]

    def line(self, dev: bool, notation: str, quoted: bool = True) -> str:
        return self._statement(self._configuration(dev), notation, quoted)

    def _configuration(self, dev: bool) -> str:
        if self._is_old:
            return f"{self._test_set}Compile" if dev else "compile"
        return f"{self._test_set}Implementation" if dev else "implementation"

    def _statement(self, configuration: str, notation: str, quoted: bool) -> str:
        models = [s for s in self._written if len(s.tokens) > 1 and not s.body]
        calls = sum(model.tokens[1].kind == "(" for model in models)
        quotes = [self._text[string.start] for model in models for string in model.strings]
        is_double = self._is_kotlin or "$" in notation or 2 * quotes.count('"') > len(quotes)
        quote = ('"' if is_double else "'") * quoted
        argument = f"{quote}{notation}{quote}"
        is_call = self._is_kotlin or 2 * calls > len(models)
        return f"{configuration}({argument})" if is_call else f"{configuration} {argument}"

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

    def _neighbour(self, dev: bool, notation: str) -> Statement | None:
        """The statement to go below: the last of the same configuration, or else of its kind."""
        # Without braces, a condition takes in the next line, and an `else` may follow that.
        guarded = [b for a, b in pairwise(self._written) if a.name in CONDITIONS and not a.braces]
        plain = [s for s in self._written if s.name not in CONDITIONS and s not in guarded]
        same = [s for s in plain if s.name == self._configuration(dev)]
        alike = [s for s in plain if dev or "test" not in s.name.lower()]
        variables = set(re.findall(r"\$\{?(\w+)", notation))
        defining = [s for s in plain if not variables.isdisjoint(t.text for t in s.tokens[:2])]
        return max((same or alike) + defining, key=lambda s: s.start, default=None)
