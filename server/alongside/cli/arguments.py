"""The commands and their options."""

from argparse import ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from alongside import __version__
from alongside.cli.parser import Parser
from alongside.ecosystems import LANGUAGES, language_meant
from alongside.kinds import FAILING, Kind
from alongside.source.language import Language
from alongside.verdicts import Verdict

_WITH: dict[str, Any] = {
    "dest": "libraries",
    "action": "append",
    "metavar": "LIB,LIB",
    "help": "the libraries in use, by import name or package name",
}


def parse_arguments() -> Namespace:
    parser = Parser(
        prog="alongside", description="Suggests the libraries that go with the ones you use."
    )
    parser.add_argument("--version", action="version", version=f"alongside {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> Parser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    suggest = command("suggest", "suggest libraries for a file, a project or a list of libraries")
    _add_context(suggest)
    suggest.add_argument("--for", dest="purpose", metavar="TEXT", help="only what serves this need")
    _add_language(suggest)
    counted = "how many (default: as many as it is confident of, up to 10)"
    suggest.add_argument("-n", dest="count", type=_count, metavar="N", help=counted)
    _add_json_option(suggest)

    search = command("search", "find libraries by what you want to do")
    search.add_argument("words", nargs="*", metavar="TEXT", help="such as: read excel files")
    search.add_argument("--with", **_WITH)
    search.add_argument("--category", metavar="NAME", help="only this category, such as testing")
    _add_query_options(search)

    alternatives = command("alternatives", "list what could take a library's place")
    alternatives.add_argument("library", metavar="LIB", help="an import name or a package name")
    _add_query_options(alternatives)

    analogy = command("analogy", "port a stack: find what is to B as A2 is to A")
    for name, example in ("a", "express"), ("a2", "body-parser"), ("b", "koa"):
        analogy.add_argument(name, metavar=name.upper(), help=f"such as {example}")
    _add_query_options(analogy)

    explain = command("explain", "say what a library is, what goes with it and what rivals it")
    explain.add_argument("library", metavar="LIB", help="an import name or a package name")
    _add_query_options(explain)

    chart = command("map", "write a map of all libraries, with yours marked, as one HTML page")
    _add_context(chart)
    chart.add_argument("--out", type=Path, required=True, metavar="FILE", help="such as map.html")
    _add_language_and_count(chart, "how many suggestions to mark")

    check = command("check", "report undeclared imports, and unsafe or unused dependencies")
    check.add_argument(
        "paths",
        nargs="*",
        type=Path,
        default=[Path()],
        metavar="PATH",
        help="source files, manifests or folders (default: the current folder)",
    )
    _add_check_options(check)

    _add_vet_options(command("vet", "say whether a project should add some packages"))
    _add_feedback_actions(command("feedback", "say that a library is useful, or unwanted"))
    _add_model_actions(command("models", "list, pull, update, import, export or remove models"))

    command("mcp", "run the Model Context Protocol server, for a coding agent")
    serve = command("serve", "run the language server, for an editor")
    serve.add_argument(
        "--stdio", action="store_true", help="talk over standard input and output (the default)"
    )
    return parser.parse_args()


def _add_context(parser: Parser) -> None:
    context = parser.add_mutually_exclusive_group()
    context.add_argument(
        "path",
        nargs="?",
        type=Path,
        metavar="PATH",
        help="a source file, a manifest or a folder (default: the current folder)",
    )
    context.add_argument("--with", **_WITH)


def _add_check_options(check: Parser) -> None:
    check.add_argument(
        "--fail-on",
        type=_kinds,
        default=FAILING,
        metavar="KIND,...",
        help=f"the kinds that give status 1 (default: {','.join(k for k in Kind if k in FAILING)})",
    )
    check.add_argument("--fix", action="store_true", help="declare what is undeclared")
    check.add_argument(
        "--baseline",
        type=Path,
        metavar="FILE",
        help="report only what this file lacks; if there is no such file, write it",
    )
    output = check.add_mutually_exclusive_group()
    output.add_argument("--format", choices=("text", "json", "github", "sarif"), default="text")
    output.add_argument("--json", action="store_true", help="the same as --format json")


def _kinds(text: str) -> frozenset[Kind]:
    try:
        return frozenset(map(Kind, text.lower().replace(",", " ").split()))
    except ValueError:
        raise ArgumentTypeError(f"expected some of {', '.join(Kind)}, not {text!r}") from None


def _add_vet_options(vet: Parser) -> None:
    vet.add_argument(
        "packages", nargs="*", metavar="PACKAGE", help="a name, as you would install it"
    )
    vet.add_argument(
        "--in",
        dest="path",
        type=Path,
        metavar="PATH",
        help="the project (default: the current one)",
    )
    vet.add_argument(
        "--command", dest="line", metavar="LINE", help="vet what this shell command would install"
    )
    vet.add_argument(
        "--fail-on",
        type=_verdicts,
        default=frozenset(Verdict) - {Verdict.FINE},
        metavar="VERDICT,...",
        help="the verdicts that give status 1 (default: all but fine)",
    )
    _add_language(vet)
    _add_json_option(vet)


def _verdicts(text: str) -> frozenset[Verdict]:
    try:
        return frozenset(map(Verdict, text.lower().replace(",", " ").split()))
    except ValueError:
        raise ArgumentTypeError(f"expected some of {', '.join(Verdict)}, not {text!r}") from None


def _add_feedback_actions(feedback: Parser) -> None:
    actions = feedback.add_subparsers(dest="action", metavar="ACTION", required=True)
    for action, summary in (
        ("useful", "rank a library higher"),
        ("never", "never suggest a library"),
        ("undo", "take back what you said of a library"),
    ):
        parser = actions.add_parser(action, help=summary)
        parser.add_argument("library", metavar="LIB", help="an import name or a package name")
        _add_language(parser)
    _add_json_option(actions.add_parser("list", help="show all that you have said"))


def _add_model_actions(models: Parser) -> None:
    actions = models.add_subparsers(dest="action", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="show each language's model, and where it came from")
    forms = "an HTTP(S) address, hf://OWNER/NAME or a folder"

    pull = actions.add_parser("pull", help="fetch packs from a source, check them and use them")
    pull.add_argument(
        "language", nargs="?", type=_language, metavar="LANGUAGE", help="default: all that it has"
    )
    pull.add_argument("--from", dest="source", help=f"{forms} (default: the stored source)")
    pull.add_argument(
        "--timeout",
        type=_count,
        default=30,
        metavar="SECONDS",
        help="how long a server may stay silent (default: 30)",
    )
    update = actions.add_parser(
        "update", help="move a team's private libraries to the shipped model, if that is newer"
    )
    update.add_argument(
        "language", nargs="?", type=_language, metavar="LANGUAGE", help="default: all"
    )
    source = actions.add_parser("source", help="show or store the source that pull uses")
    choice = source.add_mutually_exclusive_group()
    choice.add_argument("source", nargs="?", metavar="SOURCE", help=forms)
    choice.add_argument("--unset", action="store_true", help="forget the stored source")

    imports = actions.add_parser("import", help="check a pack, and use it for its language")
    imports.add_argument("file", type=Path, metavar="FILE")
    export = actions.add_parser("export", help="copy the model in use to a file")
    export.add_argument("--out", type=Path, required=True, metavar="FILE")
    remove = actions.add_parser("remove", help="go back to the shipped model")
    for parser in export, remove:
        parser.add_argument("language", type=_language, metavar="LANGUAGE", help=_language_names())
    for parser in listing, pull, update, imports, remove:
        _add_json_option(parser)


def _add_query_options(parser: Parser) -> None:
    _add_language_and_count(parser, "how many")
    _add_json_option(parser)


def _add_language(parser: Parser) -> None:
    parser.add_argument(
        "--language",
        type=_language,
        help=f"{_language_names()} (default: that of the path, the names or the project)",
    )


def _add_language_and_count(parser: Parser, counted: str) -> None:
    _add_language(parser)
    parser.add_argument(
        "-n", dest="count", type=_count, default=10, metavar="N", help=f"{counted} (default: 10)"
    )


def _add_json_option(parser: Parser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1_000_000:
        raise ArgumentTypeError(f"expected a whole number from 1 to 1000000, not {text!r}")
    return int(text)


def _language(name: str) -> Language:
    language = language_meant(name)
    if language is None:
        raise ArgumentTypeError(f"expected {_language_names()}, not {name!r}")
    return language


def _language_names() -> str:
    return " or ".join(language.name for language in LANGUAGES)
