"""PHP's packaging: Composer."""

from alongside.ecosystems.php import Php
from alongside.manifest.package_managers import PackageManager, PackageManagers
from alongside.project.check_rules import CheckRules
from alongside.project.ecosystem import Ecosystem, EditorFiles, Format

PHP = Ecosystem(
    language=Php(),
    project="PhpProject",
    formats=(Format("composer_json:ComposerJson", r".*/composer\.json", included=(".json",)),),
    package_managers=PackageManagers(
        PackageManager("composer", "composer require", dev="--dev", lock_files=("composer.lock",))
    ),
    editor=EditorFiles("PHP", ("**/composer.json",)),
    watched=("*.json",),
    team_config=("composer.json", "extra", "alongside"),
    install_markers=(("vendor", "autoload.php"),),
    tooling=(
        r"(?:rector|ecs|deploy|phpinsights|scoper\.inc|robofile|\.php[-_]cs[^/]*)\.php|"
        r"(?:docs?|examples?|benchmarks?|tools|stubs|database/(?:factories|seeders|seeds))/.*|"
        r"(?:.*/)?datafixtures/.*"
    ),
    type_stubs=r"_ide_helper.*\.php|\.phpstorm\.meta\.php",
    check=CheckRules(
        imports_load=False,
        opaque=(".phar",),
        lock_requirements=r'"(?:require|suggest)": *\{([^}]*)',
    ),
)
