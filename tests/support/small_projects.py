"""Small projects in each language, for tests of `check`."""

import json


def npm(*names, dev=(), **fields):
    lists = {"dependencies": names, "devDependencies": dev}
    return json.dumps(fields | {key: dict.fromkeys(lists[key], "*") for key in lists})


def composer(*names, dev=()):
    lists = {"require": names, "require-dev": dev}
    return json.dumps({key: dict.fromkeys(lists[key], "*") for key in lists})


def pyproject(*names, dev=(), name="shop"):
    return (
        f'[project]\nname = "{name}"\ndependencies = {json.dumps(names)}\n'
        f"[dependency-groups]\ndev = {json.dumps(dev)}\n"
    )


def gradle(*names, dev=()):
    lines = [f'  implementation("{name}:1.0")' for name in names]
    lines += [f'  testImplementation("{name}:1.0")' for name in dev]
    return "dependencies {\n" + "\n".join(lines) + "\n}\n"


def csproj(*names, dev=()):
    items = "".join(f'<PackageReference Include="{name}" Version="1.0.0" />\n' for name in names)
    return f'<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>\n{items}</ItemGroup></Project>'


def gemfile(*names, dev=()):
    lines = [f'gem "{name}"\n' for name in names]
    return "".join(lines + [f'gem "{name}", group: :test\n' for name in dev])


class Stack:
    """A language's manifest and import, with a well-known package and an invented one."""

    def __init__(self, manifest, write, source, statement, known, invented):
        self.manifest, self.write, self.source, self.statement = manifest, write, source, statement
        self.package, self.module = known
        self.invented_package, self.invented_module = invented

    def project(self, *names, dev=(), imports=None, files=6):
        code = {self.source.format(n): self.statement.partition("|")[0] for n in range(files)}
        if imports:
            code[self.source.format(0)] = self.statement.replace("|", "").format(imports)
        return {self.manifest: self.write(*names, dev=dev)} | code


STACKS = {
    "python": Stack(
        *("pyproject.toml", pyproject, "shop/part{}.py", "x = 1\n|import {}\n"),
        ("pandas", "pandas"),
        ("fastapi-smart-retry-helpers", "fastapi_smart_retry_helpers"),
    ),
    "javascript": Stack(
        *("package.json", npm, "src/part{}.js", "// A part.\n|import x from '{}';\n"),
        ("axios", "axios"),
        ("nothing-provides-this", "nothing-provides-this"),
    ),
    "java": Stack(
        *("build.gradle.kts", gradle, "src/main/java/shop/Part{}.java"),
        "package shop;\n|import {}.Thing;\n",
        ("org.jsoup:jsoup", "org.jsoup"),
        ("com.zqretry:zqretry", "com.zqretry.core"),
    ),
    "csharp": Stack(
        *("Shop.csproj", csproj, "Part{}.cs", "// A part.\n|using {};\n"),
        ("CsvHelper", "CsvHelper"),
        ("Zqretry.Core", "Zqretry.Core"),
    ),
    "php": Stack(
        *("composer.json", composer, "src/Part{}.php", "<?php\n|use {}\\Thing;\n"),
        ("ramsey/uuid", "Ramsey\\Uuid"),
        ("zqretry/core", "Zqretry\\Core"),
    ),
    "ruby": Stack(
        *("Gemfile", gemfile, "lib/part{}.rb", "# A part.\n|require '{}'\n"),
        ("httparty", "httparty"),
        ("zqretry", "zqretry"),
    ),
}
