"""No public package is offered for what the repository could supply, and others still are."""

from contextlib import closing

import pytest
from support.files import write_files
from support.projects import project_at, wait_until_indexed
from support.saved_forms import every_form

from alongside.advice.check import check
from alongside.workspace import Workspace

REPOSITORY = {".git/HEAD": ""}
PYTHON = REPOSITORY | {"requirements.txt": "flask\n"}
NODE = REPOSITORY | {"package.json": '{"dependencies": {"react": "19"}}'}
SITE = ".venv/lib/python3.12/site-packages"
POM = "<project><groupId>a</groupId><artifactId>b</artifactId></project>"

# The project, the importer, the module, and the files that supply it.
SUPPLIED = [
    (PYTHON, "tests/test_a.py", "schema", {"backend/schema.py": ""}),
    (PYTHON, "a.py", "schema.user", {"services/api/code/schema/__init__.py": ""}),
    (PYTHON, "a.py", "schema.user", {"services/api/schema/user.py": ""}),
    (PYTHON, "a.py", "schema", {"third_party/schema.py": ""}),
    (PYTHON, "tests/a.py", "build", {"tools/build/__init__.py": ""}),
    (PYTHON, "a.py", "schema", {f"{SITE}/a.pth": "../../../x\n", ".venv/x/schema.py": ""}),
    (
        PYTHON,
        "a.py",
        "schema",
        {f"{SITE}/schema-1.dist-info/direct_url.json": '{"dir_info": {"editable": true}}'},
    ),
    (NODE, "apps/web/a.js", "config", {"any/where/package.json": '{"name": "config"}'}),
    (NODE, "src/deep/a.js", "config", {"src/config/index.js": ""}),
    (NODE, "a.js", "store/cart", {"client/js/store/cart.js": ""}),
    (
        NODE,
        "src/a.ts",
        "config",
        {"conf/tsconfig.app.json": '{"compilerOptions": {"paths": {"config": ["../c.ts"]}}}'},
    ),
    (
        NODE,
        "src/a.ts",
        "config",
        {
            "tsconfig.json": '{"references": [{"path": "./conf/app.json"}]}',
            "conf/app.json": '{"compilerOptions": {"baseUrl": "../shared"}}',
            "shared/config.ts": "",
        },
    ),
    *(
        (NODE, "src/a.js", module, {name: text})
        for module, name, text in [
            ("config", "package.json", '{"_moduleAliases": {"config": "x/settings"}}'),
            ("config", "package.json", '{"jest": {"moduleNameMapper": {"^config$": "x"}}}'),
            ("store/a", "jest.config.js", "export default {moduleNameMapper: {'^store/(.*)': x}}"),
            ("store/a", "vite.config.js", r"export default {alias: [{find: /^store\//}]}"),
        ]
    ),
    (
        REPOSITORY | {"pom.xml": POM},
        "src/main/java/A.java",
        "org.jsoup",
        {"extra/code/Jsoup.java": "/* Ours */\npackage org.jsoup;\n"},
    ),
    *(
        (REPOSITORY | {"App/App.csproj": "<Project />"}, "App/A.cs", "Stripe", {name: text})
        for name, text in [
            ("Shared/Refund.cs", "using System;\nnamespace Stripe;\n"),
            ("Shared/Refund.fs", "namespace Stripe\n"),
            ("Shared/Refund.vb", "Namespace Stripe\nEnd Namespace\n"),
        ]
    ),
    *(
        (
            REPOSITORY | {"composer.json": '{"autoload": {"psr-4": {"App\\\\": "app"}}}'},
            "app/A.php",
            "Stripe",
            {name: text},
        )
        for name, text in [
            ("legacy/refund.php", "<?php\nnamespace Stripe;\n"),
            ("legacy/refund.inc", "<?php\nnamespace Stripe;\n"),
            ("legacy/refund.php", "<?php\nnamespace A {\n}\nnamespace Stripe\n{\n}\n"),
            ("api/refund.proto", 'syntax = "proto3";\npackage stripe;\n'),
        ]
    ),
    *(
        (base, importer, module, {"api/order.proto": text})
        for base, importer, module, text in [
            (PYTHON, "a.py", "order_pb2_grpc", ""),
            (PYTHON, "a.py", "schema.v1", "package schema.v1;\n"),
            (REPOSITORY | {"pom.xml": POM}, "A.java", "org.jsoup", "package org.jsoup;\n"),
            (
                REPOSITORY | {"pom.xml": POM},
                "A.java",
                "org.jsoup",
                'option java_package="org.jsoup";',
            ),
            (
                REPOSITORY | {"App.csproj": "<Project />"},
                "A.cs",
                "MassTransit",
                "package mass_transit;",
            ),
        ]
    ),
    (REPOSITORY | {"Gemfile": ""}, "bin/a.rb", "stripe", {"tools/shared/stripe.rb": ""}),
]


@every_form
@pytest.mark.parametrize(("base", "importer", "module", "supply"), SUPPLIED)
def test_what_anything_in_the_repository_supplies(tmp_path, saved, base, importer, module, supply):
    path = write_files(tmp_path, base | {importer: "", f"{SITE}/x/a.txt": ""}) / importer
    assert not project_at(path).is_first_party(module, path)
    write_files(tmp_path, {name: saved(text) for name, text in supply.items()})
    assert project_at(path).is_first_party(module, path)


@pytest.mark.parametrize(("base", "importer", "module", "supply"), SUPPLIED)
def test_the_server_follows_the_supplier(tmp_path, base, importer, module, supply):
    path = write_files(tmp_path, base | {importer: "", f"{SITE}/x/a.txt": ""}) / importer
    with closing(Workspace([tmp_path], background=True)) as workspace:
        assert not project_at(path, workspace).is_first_party(module, path)
        for name, text in supply.items():
            workspace.changed(write_files(tmp_path, {name: text}) / name)
        assert project_at(path, workspace).is_first_party(module, path)


@pytest.mark.parametrize(
    "files",
    [
        PYTHON | {"shop/__init__.py": "", "shop/redis/pool.py": "import redis\n"},
        PYTHON
        | {"shop/__init__.py": "", "shop/redis/__init__.py": "", "shop/a.py": "import redis"},
        PYTHON | {"shop/__init__.py": "", "shop/stores/redis.py": "", "a.py": "import redis\n"},
        PYTHON | {"scripts/redis.py": "import redis\n"},
        PYTHON | {"redis/pool.py": "import redis\n"},
        PYTHON | {"build/__init__.py": "import redis\n", "build/lib/a.txt": ""},
        PYTHON | {"build/lib/redis.py": "import numpy\n", "a.py": "import redis\n"},
        PYTHON | {".gitignore": "old/\n", "old/redis.py": "", "a.py": "import redis\n"},
        NODE | {"src/redis.js": 'import "redis";\n'},
        NODE | {"src/lib/redis.js": "", "redis.json": "{}", "a.js": 'import "redis";\n'},
        NODE
        | {
            "jest.config.js": "export default {moduleNameMapper: {'^red$': x, '^.+': x, '^@/': x}}",
            "a.js": 'import "redis";\n',
        },
        NODE | {"src/build/a.js": 'import "redis";\n'},
        REPOSITORY | {"Gemfile": 'gem "rake"\n', "lib/redis.rb": 'require "redis"\n'},
        REPOSITORY
        | {"Gemfile": 'gem "rake"\n', "lib/shop/redis.rb": "", "bin/a.rb": 'require "redis"\n'},
    ],
)
def test_what_nothing_supplies_is_undeclared(tmp_path, files):
    [finding] = check(Workspace([]), write_files(tmp_path, files))
    assert "redis is not declared" in finding.message


@pytest.mark.parametrize(
    "supply",
    [
        {"app/services/stripe/refund_order.rb": "class Stripe::RefundOrder\nend\n"},
        {"lib/stripe/refund_order.rb": "  class Stripe::RefundOrder; end\n"},
        {"engines/pay/refunds.rb": "module Stripe\n  class RefundOrder; end\nend\n"},
    ],
)
def test_a_ruby_constant_is_the_projects_own_unless_it_has_the_gem(tmp_path, supply):
    path = write_files(tmp_path, {"Gemfile": "", "app/models/a.rb": ""}) / "app/models/a.rb"
    assert not project_at(path).defines("", "Stripe::RefundOrder", path)
    write_files(tmp_path, supply)
    assert project_at(path).defines("", "Stripe::RefundOrder", path)
    write_files(tmp_path, {"Gemfile": 'gem "stripe", require: false\n'})
    assert not project_at(path).defines("", "Stripe::Charge", path)


def test_a_supplier_that_the_editor_does_not_report_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr("alongside.workspace.workspace._RECHECK_SECONDS", 0)
    monkeypatch.setattr("alongside.workspace.workspace._RESCAN_SECONDS", 0)
    path = write_files(tmp_path, PYTHON | {"a.py": "", "x/y/b.py": ""}) / "a.py"
    with closing(Workspace([tmp_path], background=True)) as workspace:
        assert not project_at(path, workspace).is_first_party("schema", path)
        write_files(tmp_path, {"x/y/schema.py": ""})
        project_at(path, workspace)
        wait_until_indexed(workspace)
        assert project_at(path, workspace).is_first_party("schema", path)


def test_a_project_in_an_ignored_folder_has_its_own_suppliers(tmp_path):
    files = {f"old/{name}": "" for name in ("requirements.txt", "a.py", "backend/schema.py")}
    path = write_files(tmp_path, REPOSITORY | files | {".gitignore": "old/\n"}) / "old/a.py"
    assert project_at(path).is_first_party("schema", path)


@pytest.mark.parametrize(
    ("importer", "module", "files"),
    [
        (
            "a.php",
            "Stripe",
            {"composer.json": "{}", "_ide_helper.php": "<?php namespace Stripe {}"},
        ),
        (
            "A.java",
            "com.google.type",
            {
                "pom.xml": POM,
                "any.proto": 'package google.type;\noption java_package = "com.google.type";',
            },
        ),
    ],
)
def test_a_description_of_a_library_supplies_nothing(tmp_path, importer, module, files):
    path = write_files(tmp_path, REPOSITORY | files | {importer: ""}) / importer
    assert not project_at(path).is_first_party(module, path)


def test_packages_installed_among_the_projects_files_are_not_its_own(tmp_path):
    installed = {
        "PyYAML-6.0.dist-info/RECORD": "yaml/__init__.py,sha256=a,1\r\n_yaml.py,,\r\n",
        "yaml/__init__.py": "import numpy\n",
        "_yaml.py": "import numpy\n",
        "idna-3.7.dist-info/RECORD": "idna/__init__.py,,\n",
        "idna/__init__.py": "import numpy\n",
    }
    own = {"requirements.txt": "pyyaml\n", "handler.py": "import idna, yaml\n"}
    path = write_files(tmp_path, REPOSITORY | installed | own) / "handler.py"
    project = project_at(path)
    assert [*project.contents.files] == [str(path)]
    assert not project.is_first_party("yaml", path)
    assert check(Workspace([]), tmp_path) == []
