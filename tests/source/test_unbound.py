"""Which names need an import."""

import pytest
from support.sources import check_added, parse, saved


def check(snippet, expected, suffix):
    for source, _ in saved(snippet, suffix):
        unbound = source.unbound()
        assert " ".join(use.name for use in unbound) == expected
        for use in unbound:
            assert source.text[slice(*use.span)] == use.name
            for offset in use.span:
                assert use in source.unbound_at(offset, offset)


@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("plt.plot(len(np.e), key=__file__)  # pd\n'os'\n", "plt np"),
        ("import a.b, c.d as e\nfrom f import g, h as i\na, c, e, f, g, h, i\n", "c f h"),
        (
            "def f(a, /, b=c, *d: E, g: H = i, **j) -> K:\n    return a, b, d, g, j, f\n",
            "c E H i K",
        ),
        ("def f(json=json):\n    pass\n", "json"),
        ("def f():\n    a = 1\n    def g():\n        return a, later\nlater = a\n", "a"),
        ("a, (b, *c) = d.e = f[g] = 1\nh += 1\na, b, c, h\n", "d f g"),
        ("for a, b in c:\n    with d as (e, f), g as h.i:\n        a, b, e, f\n", "c d g h"),
        ("try:\n    pass\nexcept (A, B) as error:\n    error\n", "A B"),
        ("[a for a in b if (c := a)]\nc, a\n", "b a"),
        ("{k: v for k, v in k}\n", "k"),
        ("(lambda a, b=c: a + b + d)\n", "c d"),
        ("class A(B, m=C):\n    d = 1\n    e = d\n    def f(self, g=e):\n        d\n", "B C d"),
        ("class A:\n    b = []\n    c = [d for d in b]\n    e = [c for _ in b]\n", "c"),
        ("class A:\n    date: date\n    uuid = uuid.uuid4()\n", "date uuid"),
        ("def f():\n    global a\n    a = 1\ndef g():\n    a\n", ""),
        ("def f():\n    a = 1\n    def g():\n        nonlocal a\n        a\n", ""),
        (
            "match 1:\n    case A.b | C(d, k=e) | [*f] | {'g': h, **i} as j:\n"
            "        d,e,f,h,i,j,k\n",
            "A C k",
        ),
        ("def f[T: B, *U, **V](a: T) -> list[U]:\n    V\nT\n", "B T"),
        ("type A[T] = dict[T, B]\nclass C[U](D[U]):\n    e: A\n", "B D"),
        ("@a.b\ndef f():\n    return f'{c!r:{d}} e'\n", "a c d"),
        ("try:\n    unicode\nexcept NameError:\n    pass\n", ""),
        ("from tkinter import *\nLabel(np.e, datetime.now())\n", "np"),
        ("if TYPE_CHECKING:\n    from a import B\nc: B\n", "TYPE_CHECKING"),
        ("größe = '🚀'; größe, maß\n", "maß"),
        ("plt.\n", "plt"),
        ("def f(a):\n    plt.plot(a.b,\n\ndef g():\n    np.e\n", "plt np"),
        ("import \nplt.plot()\n", "plt"),
        ("import nump\nfrom fla\n", ""),
    ],
)
def test_python(snippet, expected):
    check(snippet, expected, ".py")


@pytest.mark.parametrize("suffix", [".js", ".ts", ".tsx"])
@pytest.mark.parametrize(
    ("snippet", "expected"),
    [
        ("z.object({ a: b, c, ...d }); // e\n`f ${g}`;\n", "z b c d g"),
        ("console.log(window, process, new URL(), fetch, Promise, undefined);\n", ""),
        ('describe("a", () => it("b", () => expect(1)));\n', "describe it expect"),
        ('import a, { b, c as d } from "m";\nimport * as e from "n";\na, b, c, d, e;\n', "c"),
        ("f(a);\nfunction f() { { var b; let c; } b, c; }\nvar a;\n", "c"),
        ("const { a, b: c, d = e, [f]: g, ...h } = 1, [i = j] = 2;\na,b,c,d,g,h,i;\n", "e f j b"),
        ("(function a(b, c = d) { a, b, c, arguments; });\n(e) => e;\nf => f;\na;\n", "d a"),
        ("for (const a of b) a;\nfor (let c = 0; ; ) c;\ntry {} catch ({ d }) { d }\nc;\n", "b c"),
        ("class A extends B { c = d; e(f) { return A, f, e; } }\n", "B d e"),
        ('export { a as b };\nexport { c } from "m";\nexport default d;\n', "a d"),
        ("outer: for (;;) break outer;\n", ""),
        ("/* global $ */\n$(typeof define);\ncount = 1;\n", ""),
        ("screen.width, crypto.randomUUID();\n", ""),
        ("screen.getByText(), crypto.createHash();\n", "screen crypto"),
        ("axios.\n", "axios"),
        ("const a = require('ax\nconst b = require('b');\nb(c());\n", "c"),
        ("class A {\n  b() { if (c.\n  }\n  d(e) {}\n}\n", "c"),
        ("async.each(object({ a: string() }), satisfies);\n", "async object string satisfies"),
        ("function f(a) {\n  axios.get(a.b\n}\n", "axios"),
    ],
)
def test_javascript(snippet, expected, suffix):
    check(snippet, expected, suffix)


@pytest.mark.parametrize(
    ("snippet", "expected", "suffix"),
    [
        (
            "<A b={c}><div>D</div><motion.p /><Text /></A>;\nnew Image();\n",
            "A c motion Text",
            ".jsx",
        ),
        ("let a: Partial<B> | c.D | HTMLElement | typeof e;\n", "B c e", ".ts"),
        ("interface A<T> extends B<T> { c(d: T): A<U> }\ntype E = T;\n", "B U T", ".ts"),
        ("type A<T> = T extends (infer U)[] ? { [K in keyof U]: U[K] } : [b: C];\n", "C", ".ts"),
        ("enum A { B, C = B }\nnamespace D { const e = A; }\nD, e;\n", "e", ".ts"),
        ("declare global { var a: 1 }\ndeclare function b(c: 1): c is D;\na, b;\n", "D", ".ts"),
        ("@A()\nclass B { constructor(private c: D) { c; } [e: string]: 1 }\n", "A D", ".ts"),
        ("<script setup>\ndefineProps(ref(a))\n</script><script>let a</script>\n", "ref", ".vue"),
        (
            "<script>\n  let a = $state($b);\n  onMount();\n</script>\n<p>c</p>\n",
            "onMount",
            ".svelte",
        ),
        ("---\nconst a: B = Astro.props;\n---\n<p>c</p>\n", "B", ".astro"),
    ],
)
def test_dialects(snippet, expected, suffix):
    check(snippet, expected, suffix)


def test_how_a_name_is_used():
    python = parse("a: B = os.path.join(c())", ".py").unbound()
    assert [use[2:6] for use in python] == [
        ((), False, True, False),
        (("path", "join"), False, False, False),
        ((), True, False, False),
    ]
    script = parse("let a: z.infer = <B.C d={new E()} />", ".tsx").unbound()
    assert [use[2:6] for use in script] == [
        (("infer",), False, True, False),
        (("C",), False, False, True),
        ((), True, False, False),
    ]


def test_a_binding_counts_however_far_away_it_is():
    filler = "def f(a):\n    return a\n\n\n" * 300
    source = parse(f"late(np)\n{filler}def late(np): ...\n", ".py")
    assert [use.name for use in source.unbound_at(0, 8)] == ["np"]
    assert source.binds("late")
    assert not source.binds("a")


@pytest.mark.parametrize(
    ("snippet", "suffix"),
    [("@a\nclass B: ...", ".py"), ("@a class B {}", ".ts"), ("css`b`", ".js")],
)
def test_decorators_and_tags_are_called(snippet, suffix):
    assert [use.called for use in parse(snippet, suffix).unbound()] == [True]


def test_nothing_binds_the_name_of_an_import_made_for_its_effect():
    assert not parse('import "a";\n', ".js").binds("")


@pytest.mark.parametrize(
    ("snippet", "expected", "suffix"),
    [
        ("def f():\n    print(1\n    json = g\n    json.a(np.e)\n", "np", ".py"),
        ("class A:\n    def f(self -> str:\n        time = {}\n        time.get()\n", "", ".py"),
        ("def f(a: dict[str, str, time: int):\n    time.real\n", "", ".py"),
        ("import type { Auth from 'a';\nimport b from 'b';\nlet c: Auth;\n", "", ".ts"),
        ("function f() {\n  g(1;\n  const path = 2;\n  path.a();\n}\n", "g", ".js"),
        ("function f() {\n  g();\n}\nfunction h() {\n\nfunction g() {}\n", "", ".js"),
        ("class A {\n  int a = b();\n  private String b(int c {\n  }\n}\n", "", ".java"),
        ("<?php\n$a = $this->b(->get(1);\n", "", ".php"),
        ("class A\n  def b = c[1\n  Set = 5\n  Set.to_s\nend\n", "", ".rb"),
    ],
)
def test_an_unclosed_bracket_makes_no_local_name_missing(snippet, expected, suffix):
    check(snippet, expected, suffix)


ASTRO = "---\nimport z from 'zod';\nlet a = z;\n---\n<script>\n  z.string(a);\n</script>\n"


def test_each_script_of_an_astro_component_has_its_own_scope():
    check(ASTRO, "z a", ".astro")
    fixed = ASTRO.replace("  z.string", "«  import z from 'zod';\n\n»  $0z.string")
    check_added(fixed, "import z from 'zod'", ".astro")
