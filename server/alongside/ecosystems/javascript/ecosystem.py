"""JavaScript's packaging: npm, pnpm, Yarn and Bun."""

from alongside.ecosystems.javascript import JavaScript
from alongside.ecosystems.javascript.externals import page_globals
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format

JAVASCRIPT = Ecosystem(
    language=JavaScript(),
    project="JavaScriptProject",
    formats=(
        Format("package_json:PackageJson", r".*/package\.json"),
        Format("npm_settings:NpmSettings", r".*/pnpm-workspace\.yaml"),
        Format("npm_settings:NpmSettings", r".*/\.yarnrc\.yml"),
    ),
    package_managers=PackageManagers(
        PackageManager(
            "pnpm",
            "pnpm add",
            dev="--save-dev",
            lock_files=("pnpm-lock.yaml", "pnpm-workspace.yaml"),
        ),
        PackageManager(
            "bun",
            "bun add",
            dev="--dev",
            lock_files=("bun.lock", "bun.lockb"),
            settings_files=("bunfig.toml",),
        ),
        PackageManager(
            "yarn",
            "yarn add",
            dev="--dev",
            lock_files=("yarn.lock", ".yarnrc.yml"),
            settings_files=(".yarnrc",),
        ),
        PackageManager(
            "npm",
            "npm install",
            dev="--save-dev",
            lock_files=("package-lock.json", "npm-shrinkwrap.json"),
        ),
        PackageManager(
            "deno",
            "deno add --npm",
            dev="--dev",
            lock_files=("deno.lock",),
            settings_files=("deno.json", "deno.jsonc"),
        ),
        default="npm",
    ),
    editor=EditorFiles("JavaScript and TypeScript", ("**/*.{vue,svelte,astro}", "**/package.json")),
    watched=("*.json", "*.toml", "*.yml", "*.yaml"),
    team_config=("package.json", "alongside"),
    tooling=(
        r"[^/]*\.conf(?:ig)?\.[^/]*|(?:.*/)?(?:\.[^/]*rc|gulpfile|gruntfile)\.[^/]*|"
        r"(?:\.storybook|docs?|examples?|benchmarks?|scripts)/.*"
    ),
    type_stubs=r".*\.d\.[cm]?ts",
    check=CheckRules(
        imports_name_packages=True,
        bundlers=(
            *("vite", "webpack", "rollup", "esbuild", "parcel", "tsup", "tsdown", "electron"),
            *("@angular/cli", "@rsbuild/core", "@sveltejs/kit", "@vercel/ncc", "@vue/cli-service"),
            *("astro", "ember-cli", "laravel-mix", "next", "nuxt", "react-scripts", "wrangler"),
        ),
        built=("define.amd", "__webpack_require__", "function(require,module,exports){"),
        lock_requirements=r'"peerDependencies": *\{([^}]*)',
        externals=page_globals,
        generated=r"[^/]*\..*|.*[!?:].*|.*(?:virtual|generated).*",
    ),
)
