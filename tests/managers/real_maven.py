"""Maven builds each pom's effective model, with its parents and bills of materials."""

from pathlib import Path

from managers.judging import MARKED, TOOLS, Case, judged_together_by, run
from managers.maven_repository import (
    BOOT_BOM,
    BOOT_PARENT,
    COMPANY_PARENT,
    GSON,
    JUNIT_BOM,
    JUPITER,
    LOG,
    LOG_BINDING,
    LOMBOK,
    OTHER,
    UNKNOWN_BOM,
    WEB,
    listed,
    managing,
    named,
    pom,
    write_repository,
)

ROOT = "com.example:root:1.0"


def by_maven(top, folders):
    program = Path(__file__).with_name("ListDependencies.java")
    paths = (folder / name for folder in folders for name in ("app/pom.xml", "list.txt"))
    run(top, "java", "-cp", f"{TOOLS}/opt/maven/lib/*", program, write_repository(top), *paths)


def parent(coordinates):
    return f"  <parent>{named(coordinates)}</parent>\n"


def importing(bom):
    return managing(f"{bom}:import", more="<type>pom</type>")


def case(body, gain, package=GSON, dev=False, root=None):
    files = {"app/pom.xml": pom("com.example:app:1.0", parent(ROOT) * bool(root) + body, "jar")}
    if root:
        files["pom.xml"] = pom(ROOT, f"  <modules><module>app</module></modules>\n{root}")
    scope, _, version = gain.partition(" ")
    gains = (f"{scope} {package}:{version}",) if gain else ()
    return Case(files, "app/src/main/java/A.java", package, dev, gains)


ONE = listed(f"{OTHER}:1.1")
PROPERTY = "  <properties><log>1.7.36</log></properties>\n"
PLUGIN = f"<plugin>{named('com.example:plugin:1.0')}{ONE}</plugin>"


def profile(body):
    return f"  <profiles><profile><id>a</id>{body}</profile></profiles>\n"


CASES = {
    "no list": case("", "compile *"),
    "an empty list": case("  <dependencies />\n", "compile *"),
    "a list": case(ONE, "compile *"),
    "a test": case(ONE, "test *", dev=True),
    "a processor": case(ONE, "provided *", LOMBOK),
    "odd spacing": case(ONE.replace("><", " >\n\t<!-- Why. --><"), "compile *"),
    "only a plug-in's list": case(f"<build><plugins>{PLUGIN}</plugins></build>", "compile *"),
    "only a profile's list": case(profile(ONE), "compile *"),
    "a managed version": case(managing(f"{GSON}:2.8.0"), "compile 2.8.0"),
    "a version in the parent": case(ONE, "compile 2.8.0", root=managing(f"{GSON}:2.8.0")),
    "a managed scope": case(ONE, "compile 2.8.0", root=managing(f"{GSON}:2.8.0:test")),
    "a managed container": case(managing(f"{GSON}:2.8.0:provided"), "provided 2.8.0"),
    "a managed test jar": case(
        managing(f"{GSON}:2.8.0", more="<type>test-jar</type>"), "compile *"
    ),
    "Spring Boot's parent": case(parent(BOOT_PARENT) + ONE, "compile 3.3.4", WEB),
    "Spring Boot's bill": case(ONE, "compile 2.10.1", root=importing(BOOT_BOM)),
    "JUnit's bill": case(importing(JUNIT_BOM), "test 5.10.0", JUPITER, dev=True),
    "the maker's unknown bill": case(importing(UNKNOWN_BOM), ""),
    "an unknown parent": case(parent(COMPANY_PARENT), ""),
    "a family": case(listed(f"{LOG_BINDING}:${{log}}"), "compile 1.7.36", LOG, root=PROPERTY),
    "a family in the parent's profile": case(
        ONE, "", LOG, root=profile(PROPERTY + listed(f"{LOG_BINDING}:${{log}}"))
    ),
    "an old Java": case("<properties><java.version>1.8</java.version></properties>", ""),
}
test_maven = judged_together_by(by_maven, CASES, MARKED)
