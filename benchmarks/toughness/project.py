"""The sample project, and the random damage that is done to its files."""

import tomllib
from pathlib import Path
from random import Random

from alongside.ecosystems import is_manifest, language_of
from alongside.workspace.languages import language_of_file

FILES: dict[str, str] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
MANIFESTS = [name for name in FILES if is_manifest(Path(name))]
SOURCES = [
    name
    for name in FILES
    if language_of(Path(name)) and name not in MANIFESTS and ".config." not in name
]
CONFIGURATIONS = [name for name in FILES if name not in (*MANIFESTS, *SOURCES)]
PLATFORM_FILES: dict[str, dict[str, str]] = tomllib.loads(
    Path(__file__).with_name("platform_files.toml").read_text("utf-8")
)

FRAGMENTS = [
    *"()[]{}<>\"'`\\/*#$%&@!?=:;,.-_ \t\n\r\0\x0c\x85\u2028\ufeff\ud83dé数🚀İ²1aA",
    *("\r\n", '"""', "'''", '\\"', "/*", "*/", "//", "<!--", "${", "<?php ", "?>", "::", "**/"),
    *("import ", "from ", "use ", "using ", "require '", 'gem "', "a.", "a\n", "../", "9" * 20),
]


def write_project(folder: Path) -> None:
    (folder / ".git").mkdir(parents=True)
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write(folder / name, text)


def fresh_project(folder: Path) -> Path:
    """The sample project inside `folder`, with any changes to its files undone."""
    root = folder / "shop"
    if not root.exists():
        write_project(root)
    for name, text in FILES.items():
        if (root / name).read_bytes() != text.encode():
            write(root / name, text)
    return root


def write(path: Path, text: str) -> None:
    path.write_bytes(text.encode(errors="surrogatepass"))


def language_name(name: str) -> str:
    language = language_of_file(Path(name))
    return language.name if language else ""


def fragment(random: Random, text: str) -> str:
    """A short piece of `text` itself, or marks that mean something in some syntax."""
    if random.random() < 0.4:
        return "".join(random.choices(FRAGMENTS, k=random.choice((1, 1, 2, 3))))
    if random.random() < 0.25:
        return random.choice(text.splitlines(keepends=True) or [""])
    start = random.randint(0, len(text))
    return text[start : start + random.choice((1, 2, 3, 5, 8, 13, 21))]


def damaged(random: Random, text: str) -> str:
    original = text
    for _ in range(random.choice((1, 1, 2, 3, 6))):
        start = random.randint(0, len(text))
        end = start + random.choice((0, 0, 0, 1, 1, 4, 20, 100))
        new = fragment(random, original) * random.choice((0, 1, 1, 1, 1, 1, 2, 300))
        text = text[:start] + new + text[end:]
    return random.choice((text, text, text.replace("\n", "\r\n"), "\ufeff" + text))
