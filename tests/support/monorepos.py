"""Monorepos of any size for each package manager. Each member uses the first, and a library."""

import json

from support.small_projects import csproj, gradle, npm, pyproject


def _npm(names):
    yield "package.json", npm(workspaces=["packages/*"])
    for name in names:
        yield f"packages/{name}/package.json", npm("axios", "p0", name=name)
        yield f"packages/{name}/index.js", "import a from 'axios';\nimport b from 'p0';\n"


def _pnpm(names):
    yield from _npm(names)
    yield "package.json", npm()
    yield "pnpm-workspace.yaml", "packages:\n" + "".join(f"  - packages/{n}\n" for n in names)


def _uv(names):
    sources = "".join(f"{name} = {{ workspace = true }}\n" for name in names)
    workspace = f'[tool.uv.workspace]\nmembers = ["packages/*"]\n[tool.uv.sources]\n{sources}'
    yield "pyproject.toml", pyproject() + workspace
    for name in names:
        yield f"packages/{name}/pyproject.toml", pyproject("pandas", "p0", name=name)
        yield f"packages/{name}/src/{name}/__init__.py", "import pandas, p0\n"


def _java(name):
    code = f"package shop.{name};\nimport org.jsoup.Jsoup;\nimport shop.p0.A;\n"
    return f"{name}/src/main/java/shop/{name}/A.java", code


def _maven(names):
    def coordinates(artifact, group="shop"):
        return f"<groupId>{group}</groupId><artifactId>{artifact}</artifactId>"

    modules = "".join(f"<module>{name}</module>" for name in names)
    yield "pom.xml", f"<project>{coordinates('top')}<modules>{modules}</modules></project>"
    needs = coordinates("jsoup", "org.jsoup"), coordinates("p0")
    listed = "".join(f"<dependency>{each}</dependency>" for each in needs)
    for name in names:
        own = f"<parent>{coordinates('top')}</parent><artifactId>{name}</artifactId>"
        yield f"{name}/pom.xml", f"<project>{own}<dependencies>{listed}</dependencies></project>"
        yield _java(name)


def _gradle(names):
    yield "settings.gradle", "".join(f"include '{name}'\n" for name in names)
    for name in names:
        yield f"{name}/build.gradle", gradle("org.jsoup:jsoup")
        yield _java(name)


def _composer(names):
    yield "composer.json", json.dumps({"repositories": [{"type": "path", "url": "packages/*"}]})
    for name in names:
        space = f"Shop\\{name.upper()}"
        manifest = {
            "name": f"shop/{name}",
            "require": {"ramsey/uuid": "*", "shop/p0": "*"},
            "autoload": {"psr-4": {f"{space}\\": "src"}},
        }
        yield f"packages/{name}/composer.json", json.dumps(manifest)
        code = f"<?php\nnamespace {space};\nuse Ramsey\\Uuid\\Uuid;\nuse Shop\\P0\\A;\n"
        yield f"packages/{name}/src/A.php", code


def _dotnet(names):
    for name in names:
        yield f"src/{name}/{name}.csproj", csproj("Dapper")
        yield f"src/{name}/A.cs", f"using Dapper;\nusing p0;\nnamespace {name};\n"


def _bundler(names):
    yield "Gemfile", "".join(f'gem "{name}", path: "gems/{name}"\n' for name in names)
    for name in names:
        body = f's.name = "{name}"\n  s.add_dependency "httparty"'
        yield f"gems/{name}/{name}.gemspec", f"Gem::Specification.new do |s|\n  {body}\nend\n"
        yield f"gems/{name}/lib/{name}.rb", 'require "httparty"\nrequire "p0"\n'


MANAGERS = {
    each.__name__[1:]: each
    for each in (_npm, _pnpm, _uv, _maven, _gradle, _composer, _dotnet, _bundler)
}


def monorepo(manager, size):
    return dict(MANAGERS[manager]([f"p{number}" for number in range(size)]))
