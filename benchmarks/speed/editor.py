"""Every request of the language server, in each language."""

import sys
import time
from itertools import accumulate

from benchmarks.speed.client import Client
from benchmarks.speed.keys import actions
from benchmarks.speed.samples import SIZES, Sample, samples
from benchmarks.speed.timing import SERVE, Action, Setting, Table, medians, timed

NEEDS = "http client", "parse dates", "read excel files", "logging", "send email", "mock in tests"
_ROUNDS = 8
_KEYSTROKE_SECONDS = 0.005


def run(setting: Setting) -> None:
    table = Table(f"In the editor, in milliseconds: {SIZES}")
    for sample in samples(setting):
        _measure(table, sample)
    table.show()


def _measure(table: Table, sample: Sample) -> None:
    def time_each(rows: dict[str, Action]) -> None:
        for row, action in rows.items():
            table.add_times(sample.language, medians({row: action}, _ROUNDS, _KEYSTROKE_SECONDS))

    start, places = time.perf_counter(), sample.places
    with Client(SERVE, sample.folder) as client:
        client.open(sample.file, sample.language)
        answers = [client.complete(*places.typing)]
        table.add_times(sample.language, {"First suggestion": time.perf_counter() - start})
        while not client.is_indexed():
            time.sleep(0.05)
        answers += client.hover(*places.imported), client.code_actions(*places.missing)
        if not all(answers):
            sys.exit(f"The {sample.language} sample gets an empty answer: {[*map(bool, answers)]}")
        item, _, fix = answers[0][0], answers[1], answers[2][0]
        item["data"] = sample.file.as_uri()
        require_handmade(sample, [row["kind"] for row in client.ask("suggestions")["file"]])
        time_each(
            {
                "A completion's documentation": lambda _: client.request(
                    "completionItem/resolve", **item
                ),
                "A fix's edit": lambda _: client.request("codeAction/resolve", **fix),
            }
        )
        time_each(actions(client, places, sample.names[3:], sample.comment))
        time_each(_in_new_contexts(client, sample) | _discovery(client, sample))
        client.open(sample.manifest, "plaintext")
        time_each(_in_manifest(client, sample))
        table.add("Memory after all these (MB)", sample.language, client.megabytes())
        if sample.scale == 1:  # It shows the whole catalogue, whatever the project.
            table.add_times(sample.language, {"The map": timed(client.ask, "map")})


def require_handmade(sample: Sample, kinds: list[str]) -> None:
    if "handmade" not in kinds:
        sys.exit(f"The {sample.language} sample's hand-made code was not found.")


def _in_new_contexts(client: Client, sample: Sample) -> dict[str, Action]:
    """No ranking can be used again when the file's imports have changed."""
    line, column = sample.places.typing
    statements = sample.statements[::-1]

    def swap_and_complete(turn: int) -> object:
        client.edit(line - 1, 0, len(statements[turn]), statements[turn + 1])
        return client.complete(line, column)

    return {"Completion after a new import": swap_and_complete}


def _discovery(client: Client, sample: Sample) -> dict[str, Action]:
    names = sample.names
    return {
        "Search": lambda turn: client.ask("search", text=NEEDS[turn % len(NEEDS)]),
        "Explain": lambda turn: client.ask("explain", library=names[turn]),
        "Alternatives": lambda turn: client.ask("alternatives", library=names[turn]),
        "Analogy": lambda turn: client.ask("analogy", a=names[0], a2=names[1], b=names[2 + turn]),
        "The side view, with hand-made code": lambda turn: client.ask(
            "suggestions", without=[names[turn]]
        ),
        "Add a dependency": lambda _: client.ask("addDependency", library=sample.rare),
    }


def _in_manifest(client: Client, sample: Sample) -> dict[str, Action]:
    line, start = sample.in_manifest
    typed = ["", *accumulate("serializationhelpers")]

    def type_name(turn: int) -> object:
        client.edit(line, start, start + turn, typed[turn + 1])
        return client.complete(line, start + turn + 1)

    return {
        "Warnings and completion in the manifest": type_name,
        "Saving the manifest, which checks it": lambda _: client.save(),
        "Hover in the manifest": lambda _: client.hover(line - 1, start + 1),
    }
