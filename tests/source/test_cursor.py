"""Where a module's name is being typed, and what a completion writes there."""

import pytest
from support.sources import imports_in, saved

from alongside.source.imports import Import


def check(snippet, statement, expected, suffix):
    (imported,) = imports_in(statement, suffix)
    for source, offset in saved(snippet, suffix):
        cursor = source.cursor(offset)
        start, end = cursor.span
        assert source.text[start:offset] == cursor.prefix
        result = source.text[:start] + source.completion_text(cursor, imported) + source.text[end:]
        assert expected in result.lstrip("\ufeff").splitlines()


@pytest.mark.parametrize(
    ("snippet", "statement", "expected"),
    [
        ("import $0\nx = 1\n", "import numpy as np", "import numpy as np"),
        ("import nu$0py  # why\n", "import numpy as np", "import numpy as np  # why"),
        ("import os, nu$0\n", "import numpy as np", "import os, numpy as np"),
        ("import nu$0 as n\n", "import numpy as np", "import numpy as n"),
        ("def f():\n    import a.$0\n", "import a.b as c", "    import a.b as c"),
        ('t = "🚀"; import $0\n', "import a", 't = "🚀"; import a'),
        ("from b$0\n", "from bs4 import Soup", "from bs4 import Soup"),
        ("from b$0 import Tag\n", "from bs4 import Soup", "from bs4 import Tag"),
    ],
)
def test_python_completion(snippet, statement, expected):
    check(snippet, statement, expected, ".py")


@pytest.mark.parametrize(
    ("snippet", "expected", "suffix"),
    [
        ('import a from "$0";\n', 'import a from "axios";', ".js"),
        ("import a from 'ax$0\nrun()\n", "import a from 'axios'", ".ts"),
        ('import {\n  a, // b\n} from "a$0x";\n', '} from "axios";', ".tsx"),
        ('export * from "$0"\n', 'export * from "axios"', ".js"),
        ('import "$0"\n', 'import "axios"', ".js"),
        ('f(require("@a/$0"))\n', 'f(require("axios"))', ".js"),
        ("await import(`$0`)\n", "await import(`axios`)", ".js"),
        ("import b from 'b'\nimport ax$0\n", "import axios from 'axios'", ".js"),
        ("import b from 'b';\nimport a from $0\n", "import a from 'axios';", ".js"),
        ('<script>import "$0"</script>\n', '<script>import "axios"</script>', ".vue"),
    ],
)
def test_javascript_completion(snippet, expected, suffix):
    check(snippet, 'import axios from "axios"', expected, suffix)


@pytest.mark.parametrize(
    ("snippet", "names", "suffix"),
    [
        ("from $0 import (a, b as c)\n", ("a", "c"), ".py"),
        ("import $0 as np\n", ("np",), ".py"),
        ('import a, { type B, c as d } from "$0"\n', ("a", "B", "d"), ".ts"),
        ('import * as d3 from "$0"\n', ("d3",), ".js"),
        ('const { z, a: b } = require("$0")\n', ("z", "b"), ".js"),
        ('import a from "a"\nconst b = require("$0")\n', ("b",), ".js"),
    ],
)
def test_names_already_written(snippet, names, suffix):
    for source, offset in saved(snippet, suffix):
        assert source.cursor(offset).names == names


@pytest.mark.parametrize(
    ("snippet", "suffix"),
    [
        *[
            (snippet, ".py")
            for snippet in (
                *("import$0\n", "import numpy $0\n", "import numpy as $0\n", "from a import $0\n"),
                *("from .$0\n", "# import $0\n", "x = 1  # a; import $0\n", "x = 'a; import $0'\n"),
                *(
                    '"""\nimport $0\n"""\n',
                    '"""\nimport $0\n',
                    "raise A from $0\n",
                    "reimport $0\n",
                ),
                *("raise A \\\n    from $0\n", "x = yield from $0\n"),
            )
        ],
        *[
            (snippet, ".js")
            for snippet in (
                *('// import a from "$0"\n', '/*\nimport "$0"\n*/\n', '`\nimport "$0"\n`\n'),
                *('f("$0")\n', 'Array.from("$0")\n', 'import a from "a"$0\n', "import { $0 }\n"),
                *('import $0 from "a"\n', 'x.require("$0")\n', "// import $0\n"),
            )
        ],
        ('<p>\nimport "$0"\n</p>\n<script></script>\n', ".svelte"),
    ],
)
def test_other_places_are_not_module_names(snippet, suffix):
    for source, offset in saved(snippet, suffix):
        assert source.cursor(offset) is None


@pytest.mark.parametrize(
    ("suffix", "snippet", "imported"),
    [
        (".py", "import b$0\n", Import("bs4", "Soup")),
        (".py", "from cv$0\n", Import("cvxpy", "", "cp")),
        (".java", "import a$0\n", Import("a.b")),
        (".java", "import static a$0\n", Import("a.b", "C")),
        (".cs", "using D$0\n", Import("Dapper.SqlMapper", "*")),
        (".php", "<?php\nuse Mo$0\n", Import("Monolog")),
        (".php", "<?php\nuse function Mo$0\n", Import("Monolog", "Logger")),
        (".php", "<?php\nuse A\\Client;\nuse Gu$0\n", Import("GuzzleHttp", "Client")),
        (".php", "<?php\nuse Gu$0\nclass Client {}\n", Import("GuzzleHttp", "Client")),
    ],
)
def test_no_text_where_the_statement_would_not_work(suffix, snippet, imported):
    for source, offset in saved(snippet, suffix):
        assert source.completion_text(source.cursor(offset), imported) is None
