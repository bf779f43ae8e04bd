"""A NuGet package is usually named after its namespace, and anybody may take such a name."""

from alongside.model.catalogue import NO_DEFAULT
from alongside.source.imports import Import
from alongside_trainer.catalogue.namespaces import NamespaceNaming
from alongside_trainer.catalogue.package_status import PackageStatus


class CSharpNaming(NamespaceNaming):
    def has_same_name(self, library: str, package: str) -> bool:
        """Exactly so, but that Amazon's `Amazon.S3` is in `AWSSDK.S3`."""
        return library.lower() in (package, package.replace("awssdk.", "amazon.", 1))

    def providers(self, statuses: PackageStatus) -> dict[str, list[str]]:
        """Without a correction, only a package of the same name that the importers declare.

        Nothing is inherited: `Pulumi.Azure` is not in the package `Pulumi`, nor always its maker's.
        """
        found = {}
        for library, packages in super().providers(statuses).items():
            if library in self.corrections.providers or self.has_same_name(library, packages[0]):
                found[library] = packages
            elif len(statuses.use.importing.get(library, ())) > 1:
                found[library] = [NO_DEFAULT]
        return found

    def plain_imports(self, library: str) -> list[Import]:
        return [Import(library)]


NAMING = CSharpNaming
