"""Java's packaging: Maven and Gradle."""

from alongside.ecosystems.java import Java
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format

_COORDINATES = "<groupId>{}</groupId><artifactId>{}</artifactId><version>VERSION</version>"

JAVA = Ecosystem(
    language=Java(),
    project="JavaProject",
    formats=(
        Format("pom:Pom", r".*/pom\.xml"),
        Format("gradle:GradleBuild", r".*/build\.gradle(\.kts)?", included=(".gradle", ".kts")),
        Format("gradle_settings:GradleSettings", r".*/settings\.gradle(\.kts)?"),
        Format("version_catalogue:VersionCatalogue", r".*/.+\.versions\.toml"),
    ),
    package_managers=PackageManagers(
        PackageManager(
            "maven",
            f"<dependency>{_COORDINATES}</dependency>",
            dev=f"<dependency>{_COORDINATES}<scope>test</scope></dependency>",
            has_command=False,
        ),
        PackageManager(
            "gradle",
            'implementation("{}:{}:VERSION")',
            dev='testImplementation("{}:{}:VERSION")',
            has_command=False,
        ),
    ),
    editor=EditorFiles(
        "Java",
        (
            "**/{pom.xml,*.versions.toml}",
            "**/{build.gradle,build.gradle.kts,settings.gradle,settings.gradle.kts}",
        ),
    ),
    watched=("pom.xml", "*.gradle", "*.gradle.kts", "*.toml"),
    manifest_folder="gradle",
    check=CheckRules(
        members_share_packages=False,
        transitive_is_usual=True,
        manifests_hold_settings=False,
        opaque=(".jar", ".aar", ".wsdl", ".xsd"),
    ),
)
