"""Gradle runs each build's scripts, and resolves what each source set compiles with."""

from pathlib import Path

from managers.judging import CRLF, PLAIN, TOOLS, Case, judged_together_by, run
from managers.maven_repository import (
    BOOT_BOM,
    GSON,
    JUNIT_BOM,
    JUPITER,
    LOG,
    LOG_BINDING,
    LOMBOK,
    OTHER,
    UNKNOWN_BOM,
    WEB,
    write_repository,
)
from support.files import write_files

EACH_BUILD = """
file('builds.txt').eachLine { path, number ->
    def list = new File(path.find(/.*(before|after)\\d+/), 'list.txt')
    def nested = tasks.register("build$number", GradleBuild) {
        dir = path
        buildName = name
        tasks = ['listDependencies']
        startParameter.addInitScript(new File(System.getenv('SCRIPT')))
        startParameter.offline = true
        doFirst { list.text = '' }
    }
    def report = tasks.register("report$number") {
        doLast {
            for (def cause = nested.get().state.failure; cause; cause = cause.cause) {
                list << "error: ${cause.message}\\n"
            }
        }
    }
    nested.configure { finalizedBy report }
    defaultTasks += nested.name
}
"""


def by_gradle(top, folders):
    """One process runs all the builds. A failure is written to that build's list."""
    repository = write_repository(top)
    builds = "\n".join(str(next(f.glob("buildSrc"), f)) for f in folders)
    files = {"settings.gradle": "", "build.gradle": EACH_BUILD, "builds.txt": builds}
    run(
        write_files(top / "all", files),
        *("gradle", "--no-daemon", "--offline", "--continue", "--quiet"),
        may_fail=True,
        JAVA_HOME=f"{TOOLS}/lib/jvm",
        GRADLE_USER_HOME=f"{TOOLS}/gradle-home",  # What it caches there takes minutes to make.
        REPOSITORY=repository.as_uri(),
        SCRIPT=str(Path(__file__).with_name("list-dependencies.gradle")),
        TOP=str(top),
    )


def block(name, *lines):
    return f"{name} {{\n" + "".join(f"    {line}\n" for line in lines) + "}\n"


def script(*lines, plugins=("java",), above="", below=""):
    """Return a script that is both Groovy and Kotlin, if its lines are."""
    applied = block("plugins", *(f'id("{name}")' for name in plugins))
    return applied + above + block("dependencies", *lines) + below


MAIN = "compileClasspath", "testCompileClasspath"


def case(files, version="*", package=GSON, sources="main", module="", gains=None):
    """Without a version, there must be no edit."""
    files = {"build.gradle": files} if isinstance(files, str) else files
    files = {"settings.gradle": f"include '{module}'\n" * bool(module)} | files
    lists = gains or (MAIN if sources == "main" else (f"{sources}CompileClasspath",))
    wanted = tuple(f":{module} {name} {package}:{version}" for name in lists if version)
    importer = f"{module}/src/{sources}/java/A.java".lstrip("/")
    return Case(files, importer, package, "test" in sources.lower(), wanted)


ONE = f'implementation("{OTHER}:1.1")'
BOOT = f'implementation(platform("{BOOT_BOM}"))'
FIXTURES = "java-library", "java-test-fixtures"
PROCESSING = "annotationProcessor", "compileClasspath"
SOURCE_SET = block("sourceSets", 'create("slowTest")')
FRAMEWORK = '{ useJUnitJupiter("5.10.0") }'
SUITE = block("testing", block("suites", f'register("slowTest", JvmTestSuite) {FRAMEWORK}'))
KOTLIN_SUITE = block(
    "testing.suites", f"val slowTest by registering(JvmTestSuite::class) {FRAMEWORK}"
)
CATALOGUE = "gradle/libs.versions.toml"
LIBRARIES = f'[versions]\nold = "2.8.0"\n[libraries]\nother = "{OTHER}:1.1"\n'
WITH_GSON = f'{LIBRARIES}gson = {{ module = "{GSON}", version.ref = "old" }}\n'
BY_NAME = script("implementation(libs.other)")
RENAMED = 'versionCatalogs { create("deps") { from(files("gradle/own.versions.toml")) } }'


def for_all(*lines, scope="subprojects"):
    return block(scope, "apply plugin: 'java'", block("dependencies", *lines))


def in_module(root, own=None):
    return {"build.gradle": root, "app/build.gradle": script(ONE) if own is None else own}


GROOVY = {
    "no list": case("apply plugin: 'java'"),
    "a list": case(script(ONE)),
    "a test": case(script(ONE), sources="test"),
    "odd spacing": case(f"apply plugin:'java'\ndependencies{{{ONE};}}"),
    "a condition": case(script(ONE, f"if (false)\n{ONE}")),
    "a processor": case(script(ONE), package=LOMBOK, gains=PROCESSING),
    "an old Java": case(script(ONE, above="java { sourceCompatibility = 1.8 }\n"), None),
    "a family": case(
        script(f'runtimeOnly "{LOG_BINDING}:$log"', above="def log = '1.7.36'\n"), "1.7.36", LOG
    ),
    "a family's version in a map": case(
        script(
            "runtimeOnly group: 'org.slf4j', name: 'slf4j-nop', version: log",
            above="ext.log = '1.7.36'\n",
        ),
        "1.7.36",
        LOG,
    ),
    "a family's version in the root": case(
        in_module(for_all(f'runtimeOnly "{LOG_BINDING}:$log"'))
        | {"gradle.properties": "log=1.7.36"},
        "1.7.36",
        LOG,
        module="app",
    ),
    "a constraint": case(script(block("constraints", f"implementation '{GSON}:2.8.0'")), "2.8.0"),
    "a platform": case(script(BOOT), "3.3.4", WEB),
    "a platform, for a test": case(script(BOOT), "2.10.1", sources="test"),
    "a platform, for a processor": case(script(BOOT), "1.18.34", LOMBOK, gains=PROCESSING),
    "a platform of the tests": case(
        script(f"testImplementation platform('{JUNIT_BOM}')"), "5.10.0", JUPITER
    ),
    "a platform, for fixtures": case(
        script(f"testImplementation platform('{JUNIT_BOM}')", plugins=FIXTURES),
        "5.10.0",
        JUPITER,
        "testFixtures",
    ),
    "the maker's unknown platform": case(script(f"implementation platform('{UNKNOWN_BOM}')"), None),
    "the build's own platform": case(
        {
            "settings.gradle": "include 'app', 'own-bom'\n",
            "own-bom/build.gradle": script(
                block("constraints", f"api '{GSON}:2.8.0'"), plugins=["java-platform"]
            ),
            "app/build.gradle": script("implementation platform(project(':own-bom'))"),
        },
        "2.8.0",
        module="app",
    ),
    "a platform for all modules": case(in_module(for_all(BOOT)), "2.10.1", module="app"),
    "a platform of the root alone": case(in_module(script(BOOT)), module="app"),
    "a dependency of the root alone": case(
        in_module(script(f"implementation '{GSON}:2.8.0'")), module="app"
    ),
    "a module that the root describes": case(
        {"build.gradle": script(ONE, below=for_all(ONE, scope="project(':app')"))}, module="app"
    ),
    "a module with no list": case(
        {"build.gradle": script(ONE, below=for_all())}, None, module="app"
    ),
    "fixtures": case(script(ONE, plugins=FIXTURES), sources="testFixtures"),
    "a source set": case(script(ONE, above=SOURCE_SET), sources="slowTest"),
    "a source set below the list": case(script(ONE, below=SOURCE_SET), sources="slowTest"),
    "a test suite": case(script(ONE, below=SUITE), sources="slowTest"),
    "a catalogue": case({"build.gradle": BY_NAME, CATALOGUE: LIBRARIES}),
    "a catalogue's entry": case({"build.gradle": BY_NAME, CATALOGUE: WITH_GSON}, "2.8.0"),
    "a catalogue's entry with no version": case(
        {"build.gradle": BY_NAME, CATALOGUE: f'{LIBRARIES}gson.module = "{GSON}"\n'}, None
    ),
    "a catalogue's platform": case(
        {
            "build.gradle": script("implementation platform(libs.boot)"),
            CATALOGUE: f'[libraries]\nboot = "{BOOT_BOM}"\n',
        },
        "1.18.34",
        LOMBOK,
        gains=PROCESSING,
    ),
    "a name that begins with another": case(
        {
            "build.gradle": script("implementation(libs.slf4j.get())"),
            CATALOGUE: f'[libraries]\nslf4j = "{LOG_BINDING}:1.7.36"\n',
        },
        "1.7.36",
        LOG,
    ),
    "a renamed catalogue": case(
        {
            "settings.gradle": block("dependencyResolutionManagement", RENAMED),
            "build.gradle": BY_NAME.replace("libs", "deps"),
            "gradle/own.versions.toml": WITH_GSON,
        },
        "2.8.0",
    ),
    "a catalogue that is not in use": case(
        {"build.gradle": script(ONE), "gradle/own.versions.toml": WITH_GSON}
    ),
    "buildSrc, which has no catalogue": case(
        {"buildSrc/build.gradle": script(ONE), CATALOGUE: WITH_GSON}
    )._replace(importer="buildSrc/src/main/java/A.java"),
}
test_groovy = judged_together_by(by_gradle, GROOVY, CRLF)


def kotlin(text, *arguments, files=None, **options):
    return case({"build.gradle.kts": text} | (files or {}), *arguments, **options)


QUOTED = f'"slowTestImplementation"("{OTHER}:1.1")'
KOTLIN = {
    "no list": kotlin("plugins { `java-library` }"),
    "a platform, for a processor": kotlin(script(BOOT), "1.18.34", LOMBOK, gains=PROCESSING),
    "fixtures": kotlin(script(ONE, plugins=FIXTURES), sources="testFixtures"),
    "a catalogue": kotlin(BY_NAME, files={CATALOGUE: LIBRARIES}),
    "a source set": kotlin(script(QUOTED, above=SOURCE_SET), sources="slowTest"),
    "a test suite": kotlin(
        script(ONE, below=KOTLIN_SUITE),
        sources="slowTest",
    ),
    "a plug-in applied late": kotlin('apply(plugin = "java")\n'),
}
test_kotlin = judged_together_by(by_gradle, KOTLIN, PLAIN)
