"""The commands that install gems."""

import re

from alongside.manifest.install_commands import InstallCommand, InstallSyntax


def _package_in(argument: str) -> str | None:
    found = re.fullmatch(r"(\w[\w.-]*)(?::.*)?", argument.strip(), re.ASCII)
    return found[1] if found and not found[1].endswith(".gem") else None


def _rewrite(words: list[str]) -> list[str]:
    """Leave out a build's own options, and a gem that comes from a repository or a folder."""
    if words[0] in ("bundle", "bundler") and any(
        re.match(r"--(?:git|github|path)(?:=|$)", word) for word in words
    ):
        return words[:1]
    return words[: words.index("--")] if words[0] == "gem" and "--" in words else words


SYNTAX = InstallSyntax(
    (
        InstallCommand(r"bundler? add", r"-[vgsr]|--(?:version|group|source|require|branch|ref)"),
        InstallCommand(
            r"gem (?:install|i)",
            r"-[vsingP]|--(?:version|source|install-dir|bindir|platform|file|trust-policy|without)",
        ),
    ),
    _package_in,
    _rewrite,
)
