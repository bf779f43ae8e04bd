"""Removes what looks like a secret from code and from addresses, before either is stored or shown.

The rules are the same in every language, and need no syntax tree, so they hold in broken code and
in code that is commented out. They err towards removing, since a lost word costs little.
"""

import re
from collections.abc import Iterator

_USER_INFO = re.compile(r"(?<=\w\w:/)(/?)[^/\s]*@")
_QUERY = re.compile(r"(\w\w:/[^\s?]*)\?[^\s'\"]*")
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|\Z)", re.DOTALL)

# This is matched against lower-cased text. The second group must end a word, as in `apiKeyId`.
_SECRET_NAME = re.compile(
    r"passw|passphrase|passcode|secret|credential|token(?!i[sz])|mnemonic|authoriz|authentic"
    r"|webhook|crypt|cipher|hmac|conn(?:ection)?_?str|identified by"
    r"|(?:connect|connection|hash|sign|pdo|mysqli|fernet)\w{0,8}\("
    r"|(pass|pwd|pswd|pw|key|keys(?!\()|auth|creds?|salt|pepper|pin|bearer|cookie|dsn|jwt|login)"
)
_LITERAL_OR_COMMENT = re.compile(
    r"""(?=["'`#/<%=])(?:
        (?P<comment>(?:\#|//)[^\n]*|/\*.*?(?:\*/|\Z)
            | <!--.*?(?:-->|\Z) | (?<=\n)=begin\b.*?(?:\n=end|\Z))
        | (?:(?<=@)|(?<=@\$))"(?:[^"]|"")*+"?
        | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | `(?:[^`\\]|\\.?)*+`?
        | (?<!\w)<<(?:<\ ?|[~-])?["']?(?P<heredoc>[A-Za-z_]\w*+).*?(?:\n[ \t]*(?P=heredoc)\b|\Z)
        | %[qQwW]?(?:\([^)]*+\)?|\[[^]]*+\]?|\{[^}]*+\}?)
        # Only a string that is assigned may run over its line's end. Any other quote
        # may be an apostrophe in markup or in a regular expression.
        | (?:(?<==)|(?<=[=>]\ ))(?P<quote>["'])(?:(?!(?P=quote))[^\\]|\\.?)*+(?P=quote)?
        | "(?:[^"\\\n]|\\.?)*+"? | '(?:[^'\\\n]|\\.?)*+'?
    )""",
    re.VERBOSE | re.DOTALL,
)
# These two are matched against a skeleton: code whose literals are quotes and comments are spaces.
_BRACKET_OR_BREAK = re.compile(r"[])}(\[\n]|[=:]\s*\{|\{")
_CONTINUED = re.compile(r"""\s*(?:return\b\s*)?(?:[@$a-z]{0,2}"|[+.?:|=])""")
_ASSIGNED_STRING = re.compile(r"""\w++["'\]]* *[:=][=> ]*(["'])(?P<value>(?:(?!\1)[^\\\n])++)\1""")
_REST_OF_LINE = re.compile(r"[^\n]*(?:(?<=[:=])\n[^\n]*)?")
_LONG_WORD = re.compile(r"\S{8,}")
_SECRET_SHAPE = re.compile(
    r":[^@]*@"  # user:password@host, or https://token@host
    r"|[?&]\w+="  # A query string
    r"|\b(?:[spr]k[-_]|gh[opsur]_|github_pat_|glpat-|xox\w-|hf_|npm_|pypi-|AKIA|ASIA|AIza|eyJ)"
    r"|hooks\b.*/"  # A webhook's path
    r"|[A-Za-z]\d+[A-Za-z]+\d|\d[A-Za-z]+\d+[A-Za-z]|[A-Za-z]{8}\d{3}"
    r"|(?:[a-z]{1,2}[A-Z]{1,3}){3}|[A-Za-z\d+/]{32}|(?=[A-Za-z\d]{16})[A-Za-z]*\d"
    r"|[A-Za-z][!#$%^&*]+\d|\d[!#$%^&*]"
)
_LONGEST_WORD = 200


def without_credentials(text: str) -> str:
    """`text` with no user name, password or query string in its addresses."""
    return _QUERY.sub(r"\1", _USER_INFO.sub(r"\1", text))


def without_secrets(code: str) -> str:
    """`code` without the literals, and the parts of comments, that look like secrets.

    A statement that names a secret loses all its literals and comments. Any other literal or
    comment loses its lines that name a secret, and its words that have the shape of one.
    """
    code = code.encode("ascii", "replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    code = _without_assigned_secrets(_PRIVATE_KEY.sub(" ", code))
    texts = list(_LITERAL_OR_COMMENT.finditer(code))
    is_secret = _secret_statements(code, texts)
    kept, done = [], 0
    for text in texts:
        kept.append(code[done : text.start()])
        if not is_secret[text.start()]:
            prose = _without_secret_lines(text[0]) if "\n" in text[0] else text[0]
            kept.append(_LONG_WORD.sub(_unless_secret, prose))
        done = text.end()
    return " ".join([*kept, code[done:]])


def _without_assigned_secrets(code: str) -> str:
    """`code` with each plain `password = "…"` blanked, even where a stray quote precedes it."""
    blanked = bytearray(code, "ascii")
    for name in _secret_names(code):
        if assigned := _ASSIGNED_STRING.match(code, name):
            blanked[slice(*assigned.span("value"))] = b" " * len(assigned["value"])
    return blanked.decode()


def _secret_statements(code: str, texts: list[re.Match[str]]) -> bytearray:
    """A flag for each character, set in the statements that name a secret.

    A name counts in a one-line literal or comment too, but not in a longer one such as a docstring.
    """
    names, skeleton = bytearray(code, "ascii"), bytearray(code, "ascii")
    for text in texts:
        start, end = text.span()
        skeleton[start:end] = (b" " if text["comment"] else b'"') * (end - start)
        if "\n" in text[0]:
            names[start:end] = skeleton[start:end]
    flags, outline, end = bytearray(len(code)), skeleton.decode(), 0
    for name in _secret_names(names.decode()):
        if name >= end:
            start, end = outline.rfind("\n", 0, name) + 1, _statement_end(outline, name)
            flags[start:end] = b"\1" * (end - start)
    return flags


def _without_secret_lines(text: str) -> str:
    """`text` less each line that names a secret, and the next if that one ends in `:` or `=`."""
    kept, done = [], 0
    for name in _secret_names(text):
        if name >= done and (rest := _REST_OF_LINE.match(text, name)):
            kept.append(text[done : text.rfind("\n", 0, name) + 1])
            done = rest.end()
    return "".join([*kept, text[done:]])


def _unless_secret(word: re.Match[str]) -> str:
    return " " if len(word[0]) > _LONGEST_WORD or _SECRET_SHAPE.search(word[0]) else word[0]


def _secret_names(text: str) -> Iterator[int]:
    """The offsets of words such as `password` and `key`, also inside longer names."""
    for match in _SECRET_NAME.finditer(text.lower()):
        last, following = text[match.end() - 1], text[match.end() : match.end() + 1]
        goes_on = following.islower() or (last.isupper() and following.isupper())
        if not (match[1] and goes_on):
            yield match.start()


def _statement_end(skeleton: str, start: int) -> int:
    """The first line end after `start` that is in no bracket opened since, nor is continued."""
    depth = 0
    for mark in _BRACKET_OR_BREAK.finditer(skeleton, start):
        if mark[0] == "\n":
            last = skeleton[start : mark.start()].rstrip()[-1:]
            if not (depth or last in ("=", "+", "\\") or _CONTINUED.match(skeleton, mark.end())):
                return mark.start()
        elif mark[0] in ")]}":
            depth = max(depth - 1, 0)
        elif mark[0] == "{" and skeleton[start : mark.start()].rstrip().endswith((")", "=>")):
            depth = 0  # A function's body has statements of its own.
        elif mark[0] != "{" or depth:
            depth += 1
    return len(skeleton)
