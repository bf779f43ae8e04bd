"""pnpm-workspace.yaml and .yarnrc.yml, for their catalogs and overrides. They are never edited."""

from alongside.ecosystems.javascript.manifests.npm_base import NpmManifest
from alongside.limits import LONGEST_PARSED_MANIFEST
from alongside.manifest.yaml_outline import outline_yaml


class NpmSettings(NpmManifest):
    longest = LONGEST_PARSED_MANIFEST
    lists_dependencies = False
    only_versions = True

    def _read(self) -> None:
        self._read_settings(outline_yaml(self._view))
