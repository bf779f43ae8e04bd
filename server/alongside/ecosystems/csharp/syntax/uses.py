"""What a capitalised word in masked code is, to judge by the code on either side of it."""

import re

from alongside.source.source import Span, Unbound

_REACH = 240
_ARGUMENTS = r"<[\w\s,.<>?\[\]()]*>"
_OPERATORS = (
    "and|as|ascending|by|descending|equals|from|group|in|into|is|join|let|on|or|orderby|select"
    "|switch|when|where|with"
)
_NOT_TYPES = frozenset(
    f"{_OPERATORS}|await|case|do|else|goto|new|not|out|ref|return|throw|using|yield".split("|")
)
_DECLARING = {"class", "enum", "interface", "namespace", "record", "struct"}

_LAST_TOKEN = re.compile(r"\s*+(\w++|\.\.|.?)")  # Matched against the text reversed.
_CALL = re.compile(rf"(?:{_ARGUMENTS})?\s*+\(")
_MEMBERS = re.compile(r"(?:\s*+\.[^\W\d]\w*+)++")
_OWN_TYPE = re.compile(
    rf"{_ARGUMENTS}(?![\s>)]*+\()|\??(?:\[,*+\]|\s++(?!(?:{_OPERATORS})\b)@?[^\W\d])"
)
_ATTRIBUTE_LIST = re.compile(
    r"(?:^|[\r\n(,{};])[ \t]*+(?:\[[^\[\]]*+\]\s*+)*+\[\s*+(?:\w++:\s*+)?"
    r"(?:[\w.]++(?:\([^()]*+\))?\s*+,\s*+)*+\Z"
)
_TYPE_EXPECTED = re.compile(
    r"\b(?:(?:typeof|default|catch)\s*+\(\s*+"
    r"|(?:class|interface|record|struct|enum|where)\b[^{};=]*[:,]\s*+)\Z"
)
_IN_ARGUMENTS = re.compile(r"\w<[\w\s,.<>?\[\]]*+\Z")
_AFTER_ARGUMENT = re.compile(r"\??\s*+[,>]")
_AFTER_CAST = re.compile(r"\??\)[\w(]")
_AFTER_ATTRIBUTE = re.compile(r"\s*+(?:[(,<]|\](?!\s*+[=.;,)]))")


def use_of(code: str, span: Span) -> Unbound | None:
    """The use of a type, or the call of a method on something. None for anything else.

    A method is `called`, and an attribute is both that and in a `type_position`.
    """
    name = code[slice(*span)]
    before = code[max(0, span.start - _REACH) : span.start]
    after = code[span.end : span.end + _REACH]
    last = _last_token(before)
    if last == ".":
        return Unbound(name, span, called=True) if _CALL.match(after) else None
    if last in _DECLARING or before.endswith(("::", "@")):
        return None
    if last in ("[", ",", ":") and _AFTER_ATTRIBUTE.match(after) and _ATTRIBUTE_LIST.search(before):
        return Unbound(name, span, called=True, type_position=True)
    if members := _MEMBERS.match(after):
        return Unbound(name, span, tuple("".join(members[0].split()).split(".")[1:]))
    is_type = (
        last in ("new", "as", "is")
        or _OWN_TYPE.match(after)
        or (last in ("<", ",") and _AFTER_ARGUMENT.match(after) and _IN_ARGUMENTS.search(before))
        or (last in ("(", ":", ",") and _TYPE_EXPECTED.search(before))
        or (last == "(" and _AFTER_CAST.match(after))
    )
    generic = after.startswith("<")
    return Unbound(name, span, type_position=True, generic=generic) if is_type else None


def declares_value(code: str, name: str) -> bool:
    """Whether a field, a property, a parameter or a variable has the name, anywhere in the file."""
    for found in re.finditer(rf"{name}(?<![\w.]{name})\s*+(?:[=;,){{]|in\b)", code):
        last = _last_token(code[max(0, found.start() - _REACH) : found.start()])
        if last in (">", "]", "?", ")") or (last.isidentifier() and last not in _NOT_TYPES):
            return True
    return False


def _last_token(before: str) -> str:
    found = _LAST_TOKEN.match(before[::-1])
    return found[1][::-1] if found else ""
