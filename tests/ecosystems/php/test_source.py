"""Reading a PHP file, and adding to it. « and » enclose what an edit must insert."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.sources import check_added, parse, saved
from tree_sitter import Language, Parser
from tree_sitter_php import language_php

from alongside.source.imports import Import
from alongside.source.source import Style
from alongside.text import apply

LOGGER = "<?php use Monolog\\Logger;"
IN_SHOP = "<?php\nnamespace Shop;\n"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("use A\\B\\C;\nuse \\D\\E as F;", [("A\\B", "C", ""), ("D", "E", "F")]),
        ("use A\\B, C\\D;", [("A", "B", ""), ("C", "D", "")]),
        ("use function Acme\\{a, b};", [("Acme", "a", ""), ("Acme", "b", "")]),
        (
            "use A\\{\n  B\\C as D, // one\n  function e,\n  const F,\n};",
            [("A\\B", "C", "D"), ("A", "e", ""), ("A", "F", "")],
        ),
        ("use const A\\B_C;\nuse Exception;", [("A", "B_C", ""), ("Exception", "default", "")]),
        ("Use A\\B;\nUSE\tFUNCTION  C\\d ;", [("A", "B", ""), ("C", "d", "")]),
        (
            "namespace X {\n    use A\\B;\n}\nnamespace {\n    use C\\D;\n}",
            [("A", "B", ""), ("C", "D", "")],
        ),
        ("// größe 🚀\nuse A\\B ?>\nuse C\\D;\n<?php use E\\F;", [("A", "B", ""), ("E", "F", "")]),
        ("use Half\\Typ\n\nuse A\\B;", [("A", "B", "")]),
        ("class A {\n    use B\\C;\n    /** */\n    use D\\E;\n}", []),
        ("class A {\nuse B\\C;\n}\n$f = function ()\nuse ($x) {};", []),
        (
            "/*\nuse A\\B;\n*/\n$s = '\nuse A\\B;';\n$t = <<<'X'\nuse A\\B; ?>\n  X;\n# use A\\B;",
            [],
        ),
    ],
)
def test_imports(code, expected):
    for source, _ in saved(f"<?php\n{code}\n", ".php"):
        assert [tuple(site.imported) for site in source.imports()] == expected
        assert all(site.top_level for site in source.imports())


def test_words_come_from_the_code_and_not_from_the_imports_or_the_markup():
    source = parse("<?php\nuse Twig\\Loader;\n$invoiceTotal = 1; ?><marquee>", ".phtml")
    assert source.words() == {"invoice", "total"}


@pytest.mark.parametrize(
    "snippet",
    [
        "<?php declare(strict_types=1);\n\n«use Monolog\\Logger;\n\n»"
        "final class Cart { use Totals; }\n",
        "<?php\n\ndeclare(strict_types=1);\n\n/** Shop. */\n\nnamespace Shop;\n\n"
        "«use Monolog\\Logger;\n\n»/** A cart. */\n#[Entity]\nclass Cart {}\n",
        "#!/usr/bin/env php\n<?php\n«\nuse Monolog\\Logger;\n\n»run();\n",
        "<?php\n/*\n * (c) Shop\n */\n\n«use Monolog\\Logger;\n\n»run();\n",
        "<?php\nnamespace Shop\n;\n«\nuse Monolog\\Logger;\n\n»run();\n",
        "<?php\nrequire 'vendor/autoload.php';\n\nuse A\\B;\n«use Monolog\\Logger;\n»use Z\\Y;\n",
        "<?php\nuse Shop\\Cart;\n\nuse Acme\\A;\n«use Monolog\\Logger;\n»use Twig\\Z;\n",
        "<?php\nuse Z\\Y;\nuse Monolog\\Level;\n«use Monolog\\Logger;\n»use A\\B;\n",
        "<?php\nuse Zend\\Db;\n«use Monolog\\Logger;\n»use Acme\\Longer\\Name;\n",
        "<?php\nuse Monolog\\{Level, Utils};\n«use Monolog\\Logger;\n»",
        "<?php\n\n«use Monolog\\Logger;\n\n»use function Acme\\{a, b};\n",
        "<?php\n«\nuse Monolog\\Logger;\n\n»new Logger();\nuse A\\B;\n",
        "<?php\nnamespace A {\n    use A\\B;\n}\nnamespace B {\n    use C\\D;\n"
        "«    use Monolog\\Logger;\n»    $0\n}\n",
        "<?php\nnamespace A;\nuse A\\B;\n«use Monolog\\Logger;\n»$0\nnamespace B;\nuse C\\D;\n",
        "<?php namespace A;\nclass A {}\nnamespace B;\nuse C\\D;\n«use Monolog\\Logger;\n»",
        "<p>\n<?php «use Monolog\\Logger;\n»if ($a): ?>\n<b><?= Logger::X ?></b>\n<?php endif ?>\n",
        "<?php «use Monolog\\Logger;\n»use A\\B ?>\n<p>\n",
        "<?php «use Monolog\\Logger;\n»// Shop ?>\n<p>\n",
        "<?php\nuse A\\B;\n«use Monolog\\Logger;\n»?>\n",
    ],
)
def test_placement(snippet):
    check_added(snippet, LOGGER, ".php")


@pytest.mark.parametrize(
    "snippet",
    [
        "",
        "<p>No code</p>\n",
        "<?= $title ?>\n<?php run();\n",
        "<?php namespace Shop ?>\n<p>\n",
        "<?php declare(strict_types=1) ?>\n<p>\n",
        "<?php\nnamespace Sho\n\nclass Cart {}\n",
        "<?php\n/* open\n",
        "<?php\nnamespace Monolog;\n",
        "<?php\nuse Acme\\LOGGER;\n",
        "<?php\nclass logger {}\n",
    ],
)
def test_no_edit_where_none_is_safe(snippet):
    check_added(snippet, LOGGER, ".php")


@pytest.mark.parametrize(
    ("snippet", "statement"),
    [
        ("use A\\B;\n«\nuse function Acme\\run;\n»\nrun();\n", "use function Acme\\run;"),
        ("use function A\\b;\n«use function Acme\\Run;\n»\nRun();\n", "use function Acme\\Run;"),
        ("use A\\B;\n«use Acme\\box;\n»\nnew box();\n", "use Acme\\box;"),
        ("use function A\\b;\n«\nuse const Acme\\A_B;\n»", "use const Acme\\A_B;"),
        ("use A\\B;\n«use DateTime;\n»use E\\F;\n", "use DateTime;"),
        ("«use A\\Mapping as ORM;\n»use E\\F;\n", "use A\\Mapping as ORM;"),
    ],
)
def test_kinds_of_import(snippet, statement):
    check_added(IN_SHOP + snippet, f"<?php {statement}", ".php")


def test_a_global_class_is_not_imported_outside_a_namespace():
    check_added("<?php\nrun();\n", "<?php use DateTime;", ".php")


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("#[Aa(x: Bb::class)] class X extends Cc implements Dd { use Ee; }", "Aa Bb Cc Dd Ee"),
        ("function f(Aa|int $a = new Bb): ?Cc { try {} catch (Dd | Ee $e) {} }", "Aa Bb Cc Dd Ee"),
        ("$a = 'x'.Aa::B.Bb::$c.run($d instanceof Cc);", "Aa Bb run Cc"),
        ("new DateTime; new Orm\\Column; new \\Aa\\Bb; namespace\\Cc::d();", "DateTime Orm"),
        ("$Aa->Bb(Cc: self::Dd, ...static::Ee()); echo PHP_EOL, 'Ff::g', \"{$a->Hh}\";", ""),
        ("strlen(view()); Json_Encode(1);", ""),
        (
            "use A\\Aa; use A\\{B as Bb}; new Aa; new BB; new Cc; "
            "interface Cc {} f(); function f() {}",
            "",
        ),
        ("use A\\B as C; new B; new A;", "B A"),
        ("class X { function Aa() {} const Bb = 1; } new Aa; new Bb;", "Aa Bb"),
        (
            "/**\n * The Cart.\n * @param Aa<int, Bb>|Cc[] $a The Items\n * @Orm\\Id\n */",
            "Aa Bb Cc Orm",
        ),
        ("/**\n * @template Tt\n * @return Tt|\\Aa\n */\n// @var Bb", ""),
        ("function f() {\n    $a = Carbon::\n}", "Carbon"),
        ("function f() {\n    $a = new Client\n    g\n}", "Client"),
        ("?>Aa::b()<?= Bb::c() ?>", "Bb"),
    ],
)
def test_unbound_names(code, expected):
    for source, _ in saved(f"{IN_SHOP}{code}\n", ".php"):
        assert [use.name for use in source.unbound()] == expected.split()
        assert all(use.namespace == "Shop" for use in source.unbound())


def test_outside_a_namespace_global_and_whole_names_need_nothing():
    code = "new DateTime; Carbon\\Carbon::now(); new Client;"
    source = parse(f"<?php /*\nnamespace Old;\n*/ {code}", ".php")
    assert [use.name for use in source.unbound()] == ["Client"]


@pytest.mark.parametrize(
    ("code", "imported", "expected"),
    [
        ("use $0\n\nclass A {}", Import("Monolog", "Logger"), "use Monolog\\Logger;"),
        ("use \\Mo$0;", Import("Monolog", "Logger"), "use \\Monolog\\Logger;"),
        ("use Mo$0no\\Log;", Import("Monolog\\Log"), "use Monolog\\Log;"),
        ("use Mo$0\\{A, B};", Import("Monolog", "Logger"), "use Monolog\\{A, B};"),
        ("use Mo$0", Import("Mockery", "default"), "use Mockery;"),
        ("use Sa$0", Import("Safe", "fopen"), "use function Safe\\fopen;"),
        ("use function Sa$0", Import("Safe", "fopen"), "use function Safe\\fopen;"),
    ],
)
def test_completion(code, imported, expected):
    for source, offset in saved(f"{IN_SHOP}{code}\n", ".php"):
        cursor = source.cursor(offset)
        start, end = cursor.span
        text = source.text[:start] + source.completion_text(cursor, imported) + source.text[end:]
        assert expected in text.splitlines()


@pytest.mark.parametrize(
    "code",
    [
        "class A {\n    use $0\n}",
        "class A {\nuse To$0;\n}",
        "$f = function ()\n    use $0",
        "/*\nuse $0\n*/",
        "$s = <<<X\nuse $0\nX;",
        "?>\nuse $0",
        "use A\\B as $0",
    ],
)
def test_no_completion(code):
    assert all(source.cursor(at) is None for source, at in saved(f"{IN_SHOP}{code}\n", ".php"))


OPENINGS = ["<?php\n", "<?php ", "<b>\n<?php\n", "<?php declare(strict_types=1);\n", IN_SHOP]
STATEMENTS = [
    *("\n", "// größe ?>\n<i>\n<?php\n", "/** a\nuse b; */\n", "use A\\B; f();\n", "?><?php "),
    *("use C\\{\n  D, // one\n  E\n};\n", "use function F\\g;\n", "use H\\I\n;\n", "new Logger;\n"),
    *("$s = <<<X\nuse J\\K;\n?>\nX;\n", "if ($a):\n?>\n<?= 1 ?>\n<?php endif;\n", "$t = '?>\n';\n"),
    "#[L]\nclass M {\n    use N;\n"
    + "    function f() {\n        return 'some text';\n    }\n" * 90
    + "}\n",
]
files = st.builds(
    lambda opening, body: opening + "".join(body),
    st.sampled_from(OPENINGS),
    st.lists(st.sampled_from(STATEMENTS), min_size=1, max_size=6, unique=True),
)
quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)


@quick
@given(files)
def test_an_added_import_is_a_top_level_statement_to_the_whole_grammar(text):
    made = parse(text, ".php").add_imports([Import("Monolog", "Logger")], len(text), Style())
    result = apply(text, made)
    root = Parser(Language(language_php())).parse(result.encode()).root_node
    statements = [node.text.decode() for node in root.named_children]
    assert not root.has_error
    place = statements.index("use Monolog\\Logger;")
    assert not any(later.startswith(("declare", "namespace")) for later in statements[place:])
    assert "new Logger;" not in statements[:place]


@quick
@given(files, st.data())
def test_typing_leaves_no_trace(text, data):
    source, typed = parse(text, ".php"), text
    keys = st.sampled_from([*"\"'`#(){}/*\\ \n;x", "use ", "?>", "<?php ", "<<<X", "namespace "])
    for _ in range(3):
        offset = data.draw(st.integers(0, len(typed)))
        typed = typed[:offset] + data.draw(keys) + typed[offset + data.draw(st.integers(0, 2)) :]
        source.update(typed)
        source.cursor(offset)
        source.unbound()
        source.add_imports([Import("Monolog", "Logger")], offset, Style())
    source.update(text)
    fresh = parse(text, ".php")
    assert (source.imports(), source.unbound()) == (fresh.imports(), fresh.unbound())
