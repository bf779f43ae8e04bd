"""A Maven repository in a folder, with empty artifacts and a few bills of materials."""

from managers.judging import versions_in
from support.files import write_files

BOOT = "org.springframework.boot"
WEB = f"{BOOT}:spring-boot-starter-web"
GSON = "com.google.code.gson:gson"
LOMBOK = "org.projectlombok:lombok"
JUPITER = "org.junit.jupiter:junit-jupiter"
LOG, LOG_BINDING = "org.slf4j:slf4j-api", "org.slf4j:slf4j-nop"
OTHER = "com.example:other"

BOOT_BOM = f"{BOOT}:spring-boot-dependencies:3.3.4"
BOOT_PARENT = f"{BOOT}:spring-boot-starter-parent:3.3.4"
JUNIT_BOM = "org.junit:junit-bom:5.10.0"
UNKNOWN_BOM = "com.google.code.gson:gson-bom:2.8.0"
COMPANY_PARENT = "com.example:company:1.0"

_BY_BOOT = f"{WEB}:3.3.4", f"{GSON}:2.10.1", f"{LOMBOK}:1.18.34"
_MANAGED = {
    BOOT_BOM: _BY_BOOT,
    BOOT_PARENT: _BY_BOOT,
    JUNIT_BOM: (f"{JUPITER}:5.10.0",),
    UNKNOWN_BOM: (f"{GSON}:2.8.0",),
    COMPANY_PARENT: (f"{GSON}:2.8.0",),
}


def named(coordinates):
    parts = zip(("groupId", "artifactId", "version", "scope"), coordinates.split(":"), strict=False)
    return "".join(f"<{name}>{value}</{name}>" for name, value in parts if value)


def listed(*coordinates, more=""):
    lines = "".join(f"    <dependency>{named(each)}{more}</dependency>\n" for each in coordinates)
    return f"  <dependencies>\n{lines}  </dependencies>\n"


def managing(*coordinates, more=""):
    return f"  <dependencyManagement>\n{listed(*coordinates, more=more)}</dependencyManagement>\n"


def pom(coordinates, body="", packaging="pom"):
    head = f"<modelVersion>4.0.0</modelVersion>{named(coordinates)}"
    return f"<project>\n  {head}<packaging>{packaging}</packaging>\n{body}</project>\n"


def write_repository(top):
    """Return its folder. It has each artifact in each version that a file below `top` mentions."""
    artifacts = WEB, GSON, LOMBOK, JUPITER, LOG, LOG_BINDING, OTHER
    releases = [f"{name}:{version}" for version in versions_in(top) for name in artifacts]
    files = {}
    for release in *releases, *_MANAGED, *(each for all in _MANAGED.values() for each in all):
        group, artifact, version = release.split(":")
        path = f"{group.replace('.', '/')}/{artifact}/{version}/{artifact}-{version}.pom"
        files[path] = pom(release, managing(*_MANAGED.get(release, ())))
    return write_files(top / "repository", files)
