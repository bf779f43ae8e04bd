from hypothesis import given, settings
from hypothesis import strategies as st

from alongside.advice.prefix_search import NameIndex
from alongside.model.texts import Lexicon, Lines

quickly = settings(derandomize=True, max_examples=60, deadline=None)
TERM = st.text("abé🚀 ", max_size=4)


@quickly
@given(st.lists(TERM, unique=True), TERM, st.integers(0, 99))
def test_a_lexicon_answers_as_a_dictionary_does(terms, asked, first):
    expected = {term: number for number, term in enumerate(terms, first)}
    lexicon = Lexicon(terms, first)
    assert list(lexicon.items()) == list(expected.items())
    assert lexicon.get(asked) == expected.get(asked)


@quickly
@given(st.lists(TERM, min_size=1), TERM.filter(bool))
def test_lines_answer_as_a_list_does(texts, part):
    lines = Lines("\n".join(texts))
    assert [lines[number] for number in range(len(texts))] == texts
    holding = {number for number, text in enumerate(texts) if part in text}
    assert {number for number, _ in lines.holding(part)} == holding


def test_a_name_is_found_by_a_part_only_just_past_a_separator():
    names = ["react.x", "@tan/React-query", "@a/preact", "@b/use-react", "org.a:boot-react"]
    assert NameIndex(names).with_part("react").tolist() == [1, 4]
