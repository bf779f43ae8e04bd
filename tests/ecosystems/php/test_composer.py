"""composer.json. « and » enclose what an edit must insert."""

from pathlib import Path

import pytest
from support.saved_forms import every_form

from alongside.ecosystems import parse_manifest
from alongside.source.imports import Import
from alongside.text import apply


def composer(text):
    return parse_manifest(Path("composer.json"), text)


def test_the_platform_is_no_package():
    manifest = composer(
        '{"name": "Shop/Till", "require": {"php": ">=8.2", "ext-json": "*", "Twig/Twig": "^3"},'
        ' "require-dev": {"php-di\\/php-di": "^7"}, "suggest": {"acme/more": "why"}}'
    )
    assert manifest.name == "shop/till"
    declared = [(found.package, found.dev) for found in manifest.dependencies]
    assert declared == [("twig/twig", False), ("php-di/php-di", True)]


@every_form
@pytest.mark.parametrize(
    ("snippet", "dev"),
    [
        (
            '{\n    "require": {\n        "php": "^8.2",\n        "ext-json": "*",\n'
            '        "acme/a": "^1",«\n        "monolog/monolog": "^3.9.0",»\n'
            '        "twig/twig": "^3"\n    }\n}\n',
            False,
        ),
        ('{\n\t"require": {\n\t\t"php": "^8"«,\n\t\t"monolog/monolog": "^3.9.0"»\n\t}\n}\n', False),
        (
            '{\n    "require": {},«\n    "require-dev": {\n        "monolog/monolog": "^3.9.0"\n'
            '    },»\n    "autoload": {"psr-4": {"Shop\\\\": "src/"}}\n}\n',
            True,
        ),
        ('{«\n    "require": {\n        "monolog/monolog": "^3.9.0"\n    }\n»}\n', False),
    ],
)
def test_adding(snippet, dev, saved):
    parts = snippet.replace("»", "«").split("«")
    text = saved("".join(parts[::2]))
    result = apply(text, composer(text).add("monolog/monolog", dev, "3.9.0"))
    assert result == saved("".join(parts))


@pytest.mark.parametrize(
    ("text", "package", "version"),
    [
        ('{"require": {}}', "monolog/monolog", None),
        ('{"require": {}}', "monolog/monolog", "dev-main"),
        ('{"require": {}}', "monolog", "3.9.0"),
        ('{"require": []}', "monolog/monolog", "3.9.0"),
        ('{"require": {"a/b": "1",}}', "monolog/monolog", "3.9.0"),
        ('{"require-dev": {"Monolog/Monolog": "^2"}}', "monolog/monolog", "3.9.0"),
    ],
)
def test_no_edit_where_none_is_sure(text, package, version):
    assert composer(text).add(package, False, version) is None


def test_php_is_completed_only_until_it_has_a_version():
    text = '{"require": {"php": "^8"}, "require-dev": {"php"}}'
    assert composer(text).cursor(text.index("php") + 3) is None
    slot = composer(text).cursor(text.rindex("php") + 3)
    assert (slot.prefix, slot.dev) == ("php", True)


def test_a_whole_framework_supplies_its_parts():
    manifest = composer('{"require": {"symfony/symfony": "^4"}}')
    assert manifest.may_supply("symfony/yaml", Import("Symfony\\Component\\Yaml", "Yaml"))
    assert not manifest.may_supply("symfony/ux-icons", Import("Symfony\\UX\\Icons", "Icon"))


def test_only_the_projects_own_fork_supplies_a_package():
    text = '{"name": "shop/till", "require": {"shop/fractal": "^1", "other/csv": "^1"}}'
    assert composer(text).may_supply("league/fractal", Import("League\\Fractal", "Manager"))
    assert not composer(text).may_supply("league/csv", Import("League\\Csv", "Reader"))


def test_a_wildcard_is_no_habit_of_exact_versions():
    text = '{"require": {"acme/a": "6.4.*", "acme/b": "6.4.*"}}'
    assert '"twig/twig": "^3.1.0"' in apply(text, composer(text).add("twig/twig", False, "3.1.0"))
