import pytest
from support.files import write_files
from support.projects import project_at
from support.saved_forms import every_form


@pytest.fixture
def check(tmp_path):
    def check(files, importer, own="", others=""):
        write_files(tmp_path, {importer: "", **files})
        project = project_at(tmp_path / importer)
        modules = [*own.split(), *others.split()]
        found = [m for m in modules if project.is_first_party(m, tmp_path / importer)]
        assert found == own.split()

    return check


def test_a_sibling_with_the_name_of_a_package(check):
    files = {"schedule.py": "", "requirements.txt": "schedule\n"}
    check(files, "app.py", own="schedule schedule.jobs .redis", others="redis os")


def test_a_src_layout_seen_from_the_tests(check):
    files = {
        "pyproject.toml": '[project]\nname = "Shop-Front"\n',
        "src/shop/__init__.py": "",
        "src/single.py": "",
        "tests/helpers.py": "",
    }
    check(
        files, "tests/unit/test_cart.py", own="shop.cart single helpers shop_front", others="cart"
    )


def test_a_package_under_a_folder_of_another_name(check):
    files = {
        "requirements.txt": "",
        "backend/billing/__init__.py": "",
        "scripts/plotly.py": "",
        "examples/flask/__init__.py": "",
    }
    check(files, "tests/test_billing.py", own="billing plotly flask", others="redis")
    files["requirements.txt"] = "plotly\nflask\n"
    check(files, "tests/test_billing.py", own="billing", others="plotly flask")


def test_modules_inside_a_package_do_not_shadow_libraries(check):
    files = {"requirements.txt": "redis\n"}
    files |= {f"shop/{name}.py": "" for name in ("__init__", "redis", "logging", "cart")}
    check(files, "shop/celery.py", own="shop cart", others="celery redis logging")


def test_plain_folders_named_after_libraries(check):
    files = {
        "requirements.txt": "alembic\n",
        "alembic/env.py": "",
        "docker/Dockerfile": "",
        "google/ours/api.py": "",
        "utils/dates.py": "",
    }
    own = "utils utils.dates google.ours.api"
    check(files, "app.py", own, others="alembic alembic.config docker google.cloud.storage")


def test_neighbours_count_only_within_a_repository(check):
    files = {"api/requirements.txt": "", "shared/__init__.py": ""}
    check(files, "api/app.py", others="shared")
    check(files | {".git/HEAD": ""}, "api/app.py", own="shared")


def test_the_members_of_a_uv_workspace(check):
    files = {
        "pyproject.toml": '[tool.uv.workspace]\nmembers = ["packages/*"]\n',
        "packages/api/pyproject.toml": '[project]\nname = "api"\n',
        "packages/core/pyproject.toml": '[project]\nname = "acme-core"\n',
        "packages/core/src/kernel/__init__.py": "",
    }
    check(files, "packages/api/main.py", own="acme_core kernel", others="flask")


@every_form
def test_tsconfig_with_comments_and_trailing_commas(check, saved):
    tsconfig = '{ // ours\n"compilerOptions":{"baseUrl":"src","paths":{"@core/*":["core/*"],}}}\n'
    files = {"package.json": "{}", "tsconfig.json": saved(tsconfig), "src/config.ts": ""}
    check(files, "src/app.ts", own="@core/db config ./x #db @/x", others="lodash/fp node:path")


def test_inherited_paths_count_from_the_file_that_sets_them(check):
    files = {
        "app/package.json": "{}",
        "app/tsconfig.json": '{"extends": ["../base/options", "@acme/tsconfig", "./tsconfig"]}',
        "base/options.json": '{"compilerOptions": {"baseUrl": "../shared"}}',
        "shared/money/index.ts": "",
        "node_modules/@acme/tsconfig/tsconfig.json": '{"compilerOptions": {"paths": {"ui": []}}}',
    }
    check(files, "app/main.ts", own="money ui", others="react ui-kit")


def test_catch_all_paths_need_a_file(check):
    files = {
        "package.json": '{"dependencies": {"vue": "3"}}',
        "jsconfig.json": """{"compilerOptions": {"paths": {
            "*": ["src/*", "node_modules/*"], "@*": ["src/*"], "vue": ["node_modules/vue"]}}}""",
        "src/redux/store.js": "",
        "node_modules/vue/index.js": "",
    }
    check(files, "src/app.js", own="redux/store @redux/store", others="redux @mui/material vue")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("vite.config.ts", "export default f({resolve: {alias: {widgets: r('w'), '@app': 'a'}}})"),
        ("vite.config.js", "const alias = [{find: 'widgets', replacement: 1}, {find: '@app'}]"),
        ("webpack.prod.js", "module.exports = {resolve: {alias: {widgets$: w, '@app': a}}}"),
        ("next.config.js", "c.resolve.alias['@app'] = a; c.resolve.alias.widgets = w"),
        ("vue.config.js", "c.resolve.alias\n.set('@app', a)\n.set('widgets', w)"),
        (".babelrc", '{"plugins": [["resolver", {"alias": {"@app": "a", "widgets": "w"}}]]}'),
    ],
)
def test_bundler_aliases(check, name, text):
    files = {"package.json": "{}", name: text}
    check(files, "src/app.js", own="widgets @app/db", others="widgets-ui replacement find")


def test_webpack_module_folders(check):
    config = "module.exports = {resolve: {modules: [join(__dirname, 'src'), 'node_modules']}}"
    files = {"package.json": "{}", "webpack.config.js": config, "src/config.js": ""}
    check(files, "src/deep/app.js", own="config", others="react")


@pytest.mark.parametrize(
    "root",
    [
        {"package.json": '{"workspaces": ["packages/*"]}'},
        {"package.json": '{"workspaces": {"packages": ["packages/**"]}}'},
        {"package.json": "{}", "pnpm-workspace.yaml": "packages:\n  - 'packages/*' # all\n"},
        {"pnpm-workspace.yaml": "packages: [packages/ui]\n"},
        {"package.json": "{}", "lerna.json": '{"packages": ["./packages/*"]}'},
    ],
)
def test_the_packages_of_a_monorepo(check, root):
    files = {
        "packages/web/package.json": '{"name": "web"}',
        "packages/ui/package.json": '{"name": "@acme/ui"}',
        "packages/ui/node_modules/react/package.json": '{"name": "react"}',
    }
    check(root | files, "packages/web/app.ts", own="@acme/ui/button web", others="react")


def test_a_demo_named_after_its_dependency(check):
    files = {"package.json": '{"name": "express", "dependencies": {"express": "5"}}'}
    check(files, "app.js", others="express")


@pytest.mark.parametrize(
    "tsconfig",
    [
        "{",
        "[" * 10_000,
        '{"extends": 3, "compilerOptions": []}',
        '{"extends": "\\u0000", "compilerOptions": {"baseUrl": "\\u0000", "paths": {"*": 1}}}',
    ],
    ids=["cut short", "deep", "wrong types", "null characters"],
)
def test_a_broken_tsconfig_is_passed_over(check, tsconfig):
    check({"package.json": "{}", "tsconfig.json": tsconfig}, "app.ts", own="./x", others="react")
