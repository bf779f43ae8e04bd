"""A scan may find too much, but must find every module that parsing does."""

import pytest

from alongside.advice.check.file_cache import FileCache
from alongside.advice.check.source_files import UNCLEAR, parsed, scanned_modules
from alongside.ecosystems import language_of

SAMPLES = {
    "a.py": [
        "import zq",
        "import os, zq.a as b, zr",
        "import os, \\\n    zq",
        "import\tzq . a",
        "from zq.a import (\n    b,\n)",
        "from zq \\\n    import a",
        "from  zq  import*",
        "if a: import zq",
        "if (a): b(); import zq",
        "def f():\n\timport zq",
        "a = import_module(\n'zq.a')",
        "a = __import__('zq')",
    ],
    "a.ts": [
        "import {\n a,\n} from /* b */ 'zq/a';",
        'export*from"@zq/a"',
        "import a = require('zq');",
        "await import(`zq`)",
    ],
    "a.vue": ["<script>\nimport a from 'zq'\n</script>"],
    "A.java": [
        "import com.zq.A;",
        "import static com.zq.A.b;",
        "import  com.zq.*;",
        "import com . zq /* a */ . A ;",
        "package a;import\ncom.zq.A.B;",
    ],
    "A.cs": [
        "using Zq;",
        "global using static global::Zq.A ;",
        "using A = Zq.B<int>;",
        "using Zq . @event;",
        "using /* a */ Zq.A;",
        "namespace A {\n  using Zq.A /* b */;\n}",
    ],
    "a.php": [
        "<?php use Zq\\A;",
        "<?php\nUSE \\Zq\\A as B;",
        "<?php\nuse function Zq\\a;",
        "<?php\nuse Zq\\A, Zr\\B;",
        "<?php\nuse Zq\\{A, B\\C};",
        "<?php\nuse /* a */ Zq\\A ;",
    ],
    "a.rb": ["require 'zq/a'", 'Kernel.require(\n"zq")'],
}


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_scan_finds_what_parsing_does(tmp_path, name, mark, ending):
    path = tmp_path / name
    language = language_of(path)
    for text in SAMPLES[name]:
        path.write_bytes(f"{mark}{text}\n".replace("\n", ending).encode())
        modules = {site.imported.module for site in parsed(FileCache(), language, path).sites}
        scanned = scanned_modules(FileCache(), language, str(path))
        assert modules, text
        assert UNCLEAR in scanned or modules <= {*scanned}, text
