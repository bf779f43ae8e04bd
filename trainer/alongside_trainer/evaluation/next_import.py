"""The next-import benchmark: hide a library from a file, and see where a model ranks it."""

import csv
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from alongside.advice.context import Context
from alongside.advice.import_completion import complete_import
from alongside.advice.missing_names import imports_of
from alongside.model.model import Model
from alongside.model.model_input import ModelInput
from alongside.model.sparse import Floats
from alongside.source.imports import FileUsage, Import
from alongside.source.language import Language
from alongside.source.source import Span, Unbound
from alongside_trainer.corpus.projects import contexts_of
from alongside_trainer.corpus.tables import Corpus, CorpusError
from alongside_trainer.evaluation.baselines import Baselines, ProjectCounts
from alongside_trainer.methods.encoder.examples import spelled_in

_COMPLETED = "imports", "code without its names", "project without its names"


class ImportCase(NamedTuple):
    """`name` is one that the file uses from the hidden library, if it has any."""

    row: int
    hidden: str
    name: str


class Figure(NamedTuple):
    """A mean over cases, and its standard error with a repository as the unit."""

    task: str
    model: str
    setting: str
    value: float
    error: float
    cases: int


class Outcome(NamedTuple):
    repo: str
    task: str
    model: str
    setting: str
    value: float


def read_cases(path: Path, corpus: Corpus) -> list[ImportCase]:
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
            own = (row for row in rows if row["language"] == corpus.language)
            cases = [ImportCase(int(row["row"]), row["hidden"], row["name"]) for row in own]
    except (KeyError, ValueError) as error:
        message = f"{path} must have the tab-separated columns language, row, hidden and name"
        raise CorpusError(message) from error
    if not cases or not all(0 <= case.row < len(corpus.files) for case in cases):
        raise CorpusError(f"{path} must name rows of this corpus's {corpus.language} files")
    return cases


def evaluate(model: Model, corpus: Corpus, cases: list[ImportCase]) -> list[Figure]:
    """The model's figures, and those of baselines trained on the corpus's `train` split."""
    return figures(outcomes(model, corpus, cases))


def figures(found: Iterable[Outcome]) -> list[Figure]:
    values: dict[tuple[str, str, str], dict[str, list[float]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for repo, task, model, setting, value in found:
        values[task, model, setting][repo].append(value)
    return [Figure(*key, *mean_by_repository([*each.values()])) for key, each in values.items()]


def outcomes(model: Model, corpus: Corpus, cases: list[ImportCase]) -> Iterator[Outcome]:
    language = model.catalogue.language
    baselines = Baselines(corpus.only(["train"]), language.coarse_library, language)
    ranking = _Ranking([language.coarse_library(name) for name in model.catalogue.names])
    baseline_ranking = _Ranking(baselines.libraries)
    project_counts = ProjectCounts(corpus, language, baselines)
    modules = {imported.module for file in corpus.files for imported in file.usage.imports}
    by_row: dict[int, list[ImportCase]] = defaultdict(list)
    for case in cases:
        by_row[case.row].append(case)

    def results(case: ImportCase, whole: ModelInput) -> Iterator[tuple[str, str, str, float]]:
        imports, words = whole.usage
        kept = tuple(i for i in imports if language.coarse_library(i.module) != case.hidden)
        present = {language.coarse_library(imported.module) for imported in kept}
        own_words = (spelled_in(imported) for imported in imports if imported not in kept)
        code, early = FileUsage(kept, words), FileUsage(kept, words.difference(*own_words))
        settings = {
            "imports": ModelInput(FileUsage(kept)),
            "code without its names": ModelInput(early),
            "code": ModelInput(code),
            "project without its names": ModelInput(early, whole.project_imports, whole.file),
            "project": ModelInput(code, whole.project_imports, whole.file),
            "project and manifest": whole._replace(usage=code),
        }
        ease = baselines.ease(present)
        with_words = ease + baselines.by_words(early.words)
        for name, setting, scores in (
            ("popularity", "imports", baselines.popularity),
            ("EASE", "imports", ease),
            ("EASE and words", "code without its names", with_words),
        ):
            rank = baseline_ranking.reciprocal_rank(scores, case.hidden, present)
            yield "next import", name, setting, rank
        for setting, scores in (
            ("project alone", baselines.popularity),
            ("project without its names", with_words),
        ):
            rank = project_counts.reciprocal_rank(
                corpus.files[case.row], case.hidden, present, scores
            )
            yield "next import", "the project's most used", setting, rank
        for setting, inputs in settings.items():
            rank = ranking.reciprocal_rank(model.next_imports(inputs), case.hidden, present)
            yield "next import", "Alongside", setting, rank
            if setting in _COMPLETED:
                rank = _completion_rank(Context(language, model, inputs), case.hidden, present)
                yield "next import", "Alongside", f"{setting}, as completed", rank
        if not case.name:
            return

        def first_is_right(statements: Iterable[Import]) -> bool:
            """Return whether the first of the statements imports from the hidden library."""
            return [language.coarse_library(i.module) for i in statements][:1] == [case.hidden]

        usual = baselines.provider(case.name) == case.hidden
        own = Counter(Context(language, model, whole).project_bindings(case.name))
        yield "missing name", "frequency", "none", usual
        yield (
            "missing name",
            "frequency",
            "project",
            first_is_right(dict(own.most_common())) if own else usual,
        )
        for setting in "code", "project", "project and manifest":
            fixes = model.imports_for(case.name, settings[setting])
            yield (
                "missing name",
                "Alongside",
                setting,
                first_is_right(fix.statement for fix in fixes),
            )
        use = _use_of(case.name, imports, language, modules)
        for setting in "code", "project", "project and manifest":
            offered = imports_of(Context(language, model, settings[setting]), use)
            is_right = first_is_right(candidate.statement for candidate in offered)
            yield "missing name", "Alongside", f"{setting}, as offered", is_right

    for row, whole in contexts_of(corpus, by_row, language, model.project_imports):
        for case in by_row[row]:
            yield from (Outcome(corpus.files[row].repo, *each) for each in results(case, whole))


def _completion_rank(context: Context, hidden: str, present: set[str]) -> float:
    """Return the reciprocal rank among the rows that the editor shows for a new import."""
    language = context.language
    source = language.parse(language.sample_import, language.suffixes[0])
    cursor = source.cursor(len(source.text))
    rows = complete_import(context, source, cursor) if cursor else []
    shown = [*dict.fromkeys(language.coarse_library(row.library) for row in rows)]
    shown = [library for library in shown if library not in present]
    return 1 / (1 + shown.index(hidden)) if hidden in shown else 0


def _use_of(
    name: str, imports: tuple[Import, ...], language: Language, modules: set[str]
) -> Unbound:
    """Return a made-up use, as the corpus keeps none: `name.x` for a module.

    Any other name gets the first that suits it of a call, a static member and an annotation.
    """
    span = Span(0, len(name))
    call = Unbound(name, span, (), called=True)
    for imported in (each for each in imports if language.bound_name(each) == name):
        path = imported.module.split(".")
        if imported == Import(imported.module) and path[0] == name:
            return Unbound(name, span, (*path[1:], "_"))
        if imported.name in ("", "*") or f"{imported.module}.{imported.name}" in modules:
            return Unbound(name, span, ("_",))
        uses = call, Unbound(name, span, member="_"), call._replace(type_position=True)
        return next((use for use in uses if language.suits(imported, use)), call)
    return call


class _Ranking:
    """Ranks the benchmark's libraries, each by the best of the scores that belong to it."""

    def __init__(self, libraries: list[str]) -> None:
        self._places = {library: place for place, library in enumerate(dict.fromkeys(libraries))}
        self._place_of_score = np.array([self._places[library] for library in libraries])

    def reciprocal_rank(self, scores: Floats, hidden: str, present: set[str]) -> float:
        merged = np.full(len(self._places), -np.inf, np.float32)
        np.maximum.at(merged, self._place_of_score, scores)
        merged[[self._places[library] for library in present & self._places.keys()]] = -np.inf
        score = merged[self._places[hidden]] if hidden in self._places else -np.inf
        return 1 / int(np.count_nonzero(merged >= score)) if score > -np.inf else 0


def mean_by_repository(by_repository: list[list[float]]) -> tuple[float, float, int]:
    """Return the mean, its standard error clustered by repository, and the number of values."""
    sums = np.array([sum(values) for values in by_repository], float)
    counts = np.array([len(values) for values in by_repository])
    mean = sums.sum() / counts.sum()
    return (
        float(mean),
        float(np.linalg.norm(sums - mean * counts) / counts.sum()),
        int(counts.sum()),
    )
