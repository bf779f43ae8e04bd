"""What is never volunteered, however long the list."""

import json

import pytest
from support.files import write_files

from alongside import api


def package_json(*packages, **versions):
    return {"package.json": json.dumps({"dependencies": dict.fromkeys(packages, "*") | versions})}


def gemfile(*gems):
    return {"Gemfile": "".join(f'gem "{gem}"\n' for gem in gems)}


def pyproject(name, *packages, more=""):
    return f'[project]\nname = "{name}"\ndependencies = {json.dumps(packages)}\n{more}'


def csproj(*packages):
    references = "".join(f'<PackageReference Include="{p}" Version="1.0" />' for p in packages)
    sdk = "Microsoft.NET.Sdk.Web"
    return {"Shop.csproj": f'<Project Sdk="{sdk}"><ItemGroup>{references}</ItemGroup></Project>'}


BOOT_3 = """<project><parent><groupId>org.springframework.boot</groupId>
<artifactId>spring-boot-starter-parent</artifactId><version>3.5.0</version></parent>
<dependencies><dependency><groupId>org.springframework.boot</groupId>
<artifactId>spring-boot-starter-web</artifactId></dependency></dependencies></project>"""
UV_WORKSPACE = {
    "pyproject.toml": pyproject(
        "shop", "fastapi", "sqlalchemy", "store", more='[tool.uv.workspace]\nmembers = ["store"]\n'
    ),
    "store/pyproject.toml": pyproject("store", "aiosqlite"),
}
CASES = {
    "nest": (
        package_json("@nestjs/core", "@nestjs/common", "@nestjs/platform-fastify", "kysely"),
        "typeorm @prisma/client @nestjs/typeorm @nestjs/platform-express rxjs",
    ),
    "vue": (package_json("vue", "vite", "luxon"), "dayjs date-fns nuxt react @vitejs/plugin-react"),
    "express": (package_json("express", "mongoose"), "mongodb fastify sequelize body-parser"),
    "rails": (gemfile("rails", "sqlite3", "solid_queue"), "pg mysql2 sidekiq activesupport"),
    "boot": (
        {"pom.xml": BOOT_3},
        "org.springframework.boot:spring-boot-starter-webmvc org.springframework:spring-web "
        "com.fasterxml.jackson.module:jackson-module-kotlin",
    ),
    "aspnet": (
        csproj("NSubstitute", "xunit"),
        "Moq NUnit Microsoft.Extensions.Logging Microsoft.Extensions.DependencyInjection",
    ),
    "extra": ({"pyproject.toml": pyproject("shop", "dask[complete]")}, "distributed"),
    "member": (UV_WORKSPACE, "aiosqlite flask django starlette"),
}


@pytest.mark.parametrize(("files", "unfit"), CASES.values(), ids=CASES)
def test_what_does_not_fit_is_no_companion(tmp_path, files, unfit):
    manifest = write_files(tmp_path, files) / next(iter(files))
    rows = api.suggest(manifest, count=60)
    assert len(rows) == 60
    offered = {(row.package or "").lower() for row in rows if row.kind == "companion"}
    assert offered & {*unfit.lower().split()} == set()


@pytest.mark.parametrize("files", [files for files, _ in CASES.values()], ids=CASES)
def test_the_default_list_is_short_and_described(tmp_path, files):
    rows = api.suggest(write_files(tmp_path, files) / next(iter(files)))
    assert 0 < len(rows) <= 10
    assert all(row.description for row in rows if row.kind == "companion")


def test_express_is_told_of_what_its_projects_take_up(tmp_path):
    write_files(tmp_path, package_json("express", "mongoose"))
    packages = {row.package for row in api.suggest(tmp_path, count=20)}
    assert {"helmet", "express-validator"} <= packages


def test_a_plugin_that_wraps_the_projects_library_is_no_rival():
    offered = {row.package for row in api.suggest(using=["flask", "sqlalchemy"], count=20)}
    assert "flask-sqlalchemy" in offered
    offered = {row.package for row in api.suggest(using=["flask", "peewee"], count=60)}
    assert "flask-sqlalchemy" not in offered


def test_each_project_of_a_folder_gets_its_own_answer(tmp_path):
    web = package_json("@angular/core", "@angular/router")["package.json"]
    rows = api.suggest(write_files(tmp_path, {"api/pom.xml": BOOT_3, "web/package.json": web}))
    assert len({row.project for row in rows}) == 2
    assert {row.package for row in rows}.isdisjoint({"react", "express", "mongoose"})
