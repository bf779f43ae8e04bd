"""Removes what looks like a secret from code and from addresses, before either is stored or shown.

The rules are the same in every language, and need no syntax tree, so they hold in broken code and
in code that is commented out. They err towards removing, since a lost word costs little.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator

_USER_INFO = re.compile(r"(?<=\w\w:/)(/?)[^/\s]*@")
_QUERY = re.compile(r"(\w\w:/[^\s?]*)\?[^\s'\"]*")
_PRIVATE_KEY = re.compile(r"-----BEGIN [A-Z ]+-----.*?(?:-----END [A-Z ]+-----|\Z)", re.DOTALL)

# These are patterns for lower-cased text. Each starts with up to four plain letters, its stem.
_SECRET_PARTS = (
    *("passw", "passphrase", "passcode", "secret", "credential", "token(?!i[sz])", "mnemonic"),
    *("authoriz", "authentic", "webhook", "crypt", "cipher", "hmac", "conn(?:ection)?_?str"),
    "identified by",
    *(
        rf"{function}\w{{0,8}}\("
        for function in ("connect", "connection", "hash", "sign", "pdo", "mysqli", "fernet")
    ),
)
# One of these must end a word, as `key` does in `apiKeyId`.
_SECRET_WORDS = (
    *("pass", "pwd", "pswd", "pw", "key", "auth", "creds?", "salt", "pepper", "pin", "bearer"),
    *("cookie", "dsn", "jwt", "login"),
)
_SECRET_NAME = re.compile(f"{'|'.join(_SECRET_PARTS)}|({'|'.join(_SECRET_WORDS)})")
_STEMS = {pattern[:4].rstrip("\\") for pattern in (*_SECRET_PARTS, *_SECRET_WORDS)}
_LITERAL_OR_COMMENT = re.compile(
    r"""(?=["'`#/<%=])(?:
        (?P<comment>(?:\#|//)[^\n]*|/\*.*?(?:\*/|\Z)
            | <!--.*?(?:-->|\Z) | (?<=\n)=begin\b.*?(?:\n=end|\Z))
        | (?:(?<=@)|(?<=@\$))"(?:[^"]|"")*+"?
        | "{3}.*?(?:"{3}|\Z) | '{3}.*?(?:'{3}|\Z) | `(?:[^`\\]|\\.?)*+`?
        | (?<!\w)<<(?:<\ ?|[~-])?["']?(?P<heredoc>[A-Za-z_]\w*+).*?(?:\n[ \t]*(?P=heredoc)\b|\Z)
        | %[qQwW](?:<[^>]*+>?|(?P<mark>[|!/^~])(?:(?!(?P=mark))[^\n])*+(?P=mark)?)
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
    """Return `text` with no user name, password or query string in its addresses."""
    return _QUERY.sub(r"\1", _USER_INFO.sub(r"\1", text))


def without_secrets(code: str) -> str:
    """Return `code` without the literals, and the parts of comments, that look like secrets.

    A statement that names a secret loses all its literals and comments. Any other literal or
    comment loses its lines that name a secret, and its words that have the shape of one.
    """
    code = code.encode("ascii", "replace").decode().replace("\r\n", "\n").replace("\r", "\n")
    code = _PRIVATE_KEY.sub(" ", code)
    names = list(_secret_names(code))
    code = _without_assigned_secrets(code, names)
    names = [name for name in names if code[name] != " "]
    texts = list(_LITERAL_OR_COMMENT.finditer(code))
    is_secret = _secret_statements(code, texts, names)
    kept, done = [], 0
    for text in texts:
        start, end = text.span()
        kept.append(code[done:start])
        if not is_secret[start]:
            prose = _without_secret_lines(text, names) if "\n" in text[0] else text[0]
            kept.append(_LONG_WORD.sub(_unless_secret, prose))
        done = end
    return " ".join([*kept, code[done:]])


def _without_assigned_secrets(code: str, names: list[int]) -> str:
    """Return `code` with each plain `password = "…"` blanked, even after a stray quote."""
    blanked = bytearray(code, "ascii")
    for name in names:
        if assigned := _ASSIGNED_STRING.match(code, name):
            blanked[slice(*assigned.span("value"))] = b" " * len(assigned["value"])
    return blanked.decode()


def _secret_statements(code: str, texts: list[re.Match[str]], names: list[int]) -> bytearray:
    """Return a flag for each character, set in the statements that name a secret.

    A name counts in a one-line literal or comment too, but not in a longer one such as a docstring.
    """
    flags, skeleton, in_long_text = bytearray(len(code)), bytearray(code, "ascii"), set()
    if not names:
        return flags
    for text in texts:
        start, end = text.span()
        skeleton[start:end] = (b" " if text["comment"] else b'"') * (end - start)
        if "\n" in text[0]:
            in_long_text.update(_within(names, text))
    outline, end = skeleton.decode(), 0
    for name in names:
        if name >= end and name not in in_long_text:
            start, end = outline.rfind("\n", 0, name) + 1, _statement_end(outline, name)
            flags[start:end] = b"\1" * (end - start)
    return flags


def _without_secret_lines(text: re.Match[str], names: list[int]) -> str:
    """Return the text less each line that names a secret, and the next after a last `:` or `=`."""
    code, kept, done = text.string, [], text.start()
    for name in _within(names, text):
        if name >= done and (rest := _REST_OF_LINE.match(code, name, text.end())):
            kept.append(code[done : code.rfind("\n", 0, name) + 1])
            done = rest.end()
    return "".join([*kept, code[done : text.end()]])


def _within(names: list[int], text: re.Match[str]) -> list[int]:
    return names[bisect_left(names, text.start()) : bisect_left(names, text.end())]


def _unless_secret(word: re.Match[str]) -> str:
    return " " if len(word[0]) > _LONGEST_WORD or _SECRET_SHAPE.search(word[0]) else word[0]


def _secret_names(text: str) -> Iterator[int]:
    """Yield the offsets of words such as `password` and `key`, also inside longer names."""
    lowered, done = text.lower(), 0
    # Searching for the stems first is several times quicker than searching with the pattern.
    for start in sorted(start for stem in _STEMS for start in _find_all(lowered, stem)):
        if start < done or not (match := _SECRET_NAME.match(lowered, start)):
            continue
        done = match.end()
        last, following = text[match.end() - 1], text[match.end() : match.end() + 1]
        goes_on = following.islower() or (last.isupper() and following.isupper())
        if not (match[1] and goes_on):
            yield match.start()


def _find_all(text: str, part: str) -> Iterator[int]:
    start = -1
    while (start := text.find(part, start + 1)) >= 0:
        yield start


def _statement_end(skeleton: str, start: int) -> int:
    """Return the first line end after `start` that is outside new brackets and not continued."""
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
