"""Writes a command line for the user's shell."""

import os
import re
import shlex
from pathlib import PureWindowsPath

_POWERSHELL_BARE = re.compile(r"(?:--|-\w+$|[\w./])[\w./\\:=+-]*", re.ASCII)
_POWERSHELL_QUOTE = re.compile("['\u2018-\u201b]")
_CMD_BARE = re.compile(r"[\w./\\:@+-]+|--[\w./\\:@+,=-]+", re.ASCII)


def for_shell(command: str, shell: str) -> str:
    """Return a POSIX shell's `command` as `shell`, a program's name or path, must be given it.

    An empty `shell` means PowerShell on Windows, and a POSIX shell elsewhere.
    """
    name = PureWindowsPath(shell).stem.lower() or ("powershell" if os.name == "nt" else "sh")
    program, *arguments = shlex.split(command)
    if name == "cmd":
        # cmd.exe takes a slash in a program's path for the start of an option.
        return " ".join(map(_for_cmd, (program.replace("/", "\\"), *arguments)))
    if name.startswith(("pwsh", "powershell")):
        line = " ".join(map(_for_powershell, (program, *arguments)))
        # Without the call operator, a quoted program is only a string.
        return f"& {line}" if line.startswith("'") else line
    return command


def _for_cmd(word: str) -> str:
    if _CMD_BARE.fullmatch(word):
        return word
    return "".join(map(_cmd_part, re.findall(r"[%!]|[^%!]+", word))) or '""'


def _cmd_part(part: str) -> str:
    # Quotes do not keep a variable from being expanded. A caret does, but only outside them.
    if part in "%!":
        return f"^{part}"
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", part).replace('"', '""') + '"'


def _for_powershell(word: str) -> str:
    if _POWERSHELL_BARE.fullmatch(word):
        return word
    return "'" + _POWERSHELL_QUOTE.sub(r"\g<0>\g<0>", word) + "'"
