import pytest
from support.sources import parse, saved


def check(snippet, suffix, expected):
    for source, _ in saved(snippet, suffix):
        assert [" ".join(scope) for scope in source.scopes()] == expected


def test_a_python_scope_holds_those_inside_it_and_no_comment_or_string():
    code = """\
limit = 3
def drain(queue):
    "Empties it."
    while queue.size:  # slow
        if ready:
            take(f"text {item}")
        else:
            rest([a for a in pile])
"""
    branch = "ready take item rest a a pile"
    loop = f"queue size {branch}"
    function = f"drain queue {loop}"
    check(code, ".py", [function, loop, branch, "a a pile", f"limit {function}"])


@pytest.mark.parametrize("suffix", [".js", ".jsx", ".ts", ".tsx"])
def test_javascript_scopes(suffix):
    code = "class Cart {\n  total({ tax }) { return this.#items.map((i) => i.price); }\n}\n"
    method = "total tax #items map i i price"
    check(code, suffix, [f"Cart {method}", method, "i i price", f"Cart {method}"])


def test_types_and_the_scripts_of_components():
    code = '<p>{{ shown }}</p>\n<script lang="ts">\ninterface Box { width: Size }\n</script>\n'
    check(code, ".vue", ["Box width Size", "Box width Size"])


def test_absurd_nesting_adds_no_scopes_and_loses_no_names():
    code = "".join(f"if (n{depth}) " for depth in range(300)) + "last();"
    scopes = list(parse(code, ".js").scopes())
    assert len(scopes) == 33
    assert len(scopes[-1]) == 301
