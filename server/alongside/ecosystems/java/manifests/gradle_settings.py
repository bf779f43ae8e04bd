"""Gradle's settings script, which names the build's projects and catalogues."""

from alongside.ecosystems.java.manifests.build import Build
from alongside.ecosystems.java.manifests.gradle_outline import Statement, outline_gradle
from alongside.ecosystems.java.manifests.gradle_repositories import filtered_repositories
from alongside.ecosystems.java.manifests.gradle_scopes import project_path


class GradleSettings(Build):
    manager = "gradle"
    lists_dependencies = False

    def _read(self) -> None:
        script = outline_gradle(self._view).top
        self.bindings = filtered_repositories(script)
        statements = script.descendants()
        included = (
            s for statement in statements if statement.name == "include" for s in statement.strings
        )
        for statement in script.descendants():
            self._read_catalogue_names(statement)
        self.members = [project_path(string.text) for string in included]

    def _read_catalogue_names(self, statement: Statement) -> None:
        if "defaultLibrariesExtensionName" in statement.name and statement.strings:
            self.catalogue_names["libs.versions.toml"] = statement.strings[0].text
        for catalogue in statement.body if statement.name.endswith("versionCatalogs") else ():
            name = catalogue.strings[0].text if catalogue.strings else catalogue.name
            for origin in (each for each in catalogue.body if each.name == "from"):
                self.catalogue_names |= {s.text.rpartition("/")[2]: name for s in origin.strings}
