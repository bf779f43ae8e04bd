"""The manual's commands print what it shows, and the editor does what the tutorial says.

To renew a page's output, run `python tests/support/transcripts.py PAGE`.
"""

import re
import shutil

import pytest
from support.transcripts import CHECKOUT, Terminal, steps

LIST_LENGTH = re.compile(r" -n \d+")
RANKED = re.compile(r"alongside (suggest|search|explain|alternatives|analogy) ")
# A retrained model has other counts, and other dates for its facts.
FROM_THE_CORPUS = re.compile(r"\d.*\b(repositor|projects|applications)|^Latest|^Alternatives")


@pytest.mark.parametrize("page", ["tutorial.md", "discovery.md", "../README.md"])
def test_commands_print_what_the_page_shows(page, tmp_path):
    terminal = Terminal(tmp_path)
    shown_steps = steps(CHECKOUT / "docs" / page)
    assert shown_steps
    for command, shown in shown_steps:
        if RANKED.match(command):
            # The order may change, so each line need only be somewhere in a longer list.
            printed = " ".join(terminal.run(LIST_LENGTH.sub(" -n 20", command)).split())
            lines = [" ".join(line.split()) for line in shown.splitlines()]
            stable = [line for line in lines if not FROM_THE_CORPUS.search(line)]
            assert len(stable) > 1, command
            assert [line for line in stable if line not in printed] == [], command
        else:
            assert terminal.run(command) == shown, command


@pytest.fixture
def price_watch(editor, tmp_path):
    """Opens a file of the tutorial's project, with `old` replaced by a snippet."""
    shutil.copytree(CHECKOUT / "examples/price-watch", tmp_path, dirs_exist_ok=True)

    def open_file(old, snippet, name="watch.py"):
        text = (tmp_path / name).read_text(encoding="utf-8")
        return editor.open(tmp_path / name, text.replace(old, snippet, 1))

    return open_file


def test_the_tutorials_hover(editor, price_watch):
    assert "beautifulsoup4" in editor.hover(price_watch("bs4", "b$0s4")).contents.value


def test_the_tutorials_completion(editor, price_watch):
    buffer = price_watch("BeautifulSoup\n", "BeautifulSoup\nimport ten$0\n")
    assert "tenacity" in editor.labels(buffer)


@pytest.mark.parametrize(
    ("old", "snippet", "package"),
    [
        (':.2f}")\n', ':.2f}")\npd.DataFrame()$0\n', "pandas"),
        ("for attempt", "for $0attempt", "tenacity"),
    ],
)
def test_the_tutorials_fixes_import_and_declare(editor, price_watch, old, snippet, package):
    buffer = price_watch(old, snippet)
    title = next(filter(re.compile(r"declare|requirements\.txt").search, editor.titles(buffer)))
    changed = editor.choose(buffer, title)
    assert [package in each.text for each in changed] == [True, True]


def test_the_tutorials_typo(editor, price_watch):
    buffer = price_watch("pytz\n", "matplotlbi$0\npytz\n", "requirements.txt")
    assert any("matplotlib" in each.message for each in editor.diagnostics(buffer))
    assert any("matplotlib" in title for title in editor.titles(buffer))
