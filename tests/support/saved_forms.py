"""The ways in which people save one and the same manifest."""

import pytest

FORMS = {
    "lf": lambda text: text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no-final-newline": lambda text: text.removesuffix("\n"),
}

every_form = pytest.mark.parametrize("saved", FORMS.values(), ids=FORMS)
