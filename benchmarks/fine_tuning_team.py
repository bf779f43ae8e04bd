"""A made-up team: real projects of the public corpus, with private libraries planted in them.

Each private library goes with public ones, mostly the commonest there are: that is where it
takes most places from the public benchmark's answers.
"""

import random
from collections import defaultdict
from typing import NamedTuple

from alongside.ecosystems import language_named
from alongside.model.project_imports import words_of
from alongside.source.imports import FileUsage, Import
from alongside_trainer.corpus.tables import Corpus, DependencySet, SourceFile

FEWEST_FILES, MOST_FILES = 5, 25
IN_PROJECT, IN_FILE, ELSEWHERE = 0.85, 0.6, 0.05


class Private(NamedTuple):
    module: str
    package: str
    companion: str
    names: tuple[str, ...]


PRIVATE = {
    "python": (
        Private("norvik_auth", "norvik-auth", "flask", ("require_login", "current_staff")),
        Private("norvik_gateway", "norvik-gateway", "fastapi", ("TenantGuard", "health_routes")),
        Private("lakehouse", "norvik-lakehouse", "pandas", ("read_snapshot", "Warehouse")),
        Private("norvik_http", "norvik-http", "requests", ("signed_session", "RetryPolicy")),
        Private("norvik.vault", "norvik-vault", "boto3", ("fetch_secret", "Client")),
        Private("norvik.zoo", "norvik-zoo", "torch", ("load_backbone", "Registry")),
    ),
    "javascript": (
        Private("@norvik/ui", "@norvik/ui", "react", ("BrandButton", "Card")),
        Private("@norvik/auth", "@norvik/auth", "express", ("requireStaff", "tenantOf")),
        Private("@norvik/api", "@norvik/api", "axios", ("signedClient", "retryPolicy")),
        Private("norvik-schemas", "norvik-schemas", "zod", ("invoiceSchema", "Money")),
        Private("@norvik/vue-kit", "@norvik/vue-kit", "vue", ("useBrandTheme", "NvTable")),
    ),
}


def make_team(public: Corpus, sizes: tuple[int, ...], seed: int = 0) -> list[Corpus]:
    """Corpora of `sizes` repositories, each a recent project of another public repository."""
    chance, language = random.Random(seed), language_named(public.language)
    projects: dict[tuple[str, str], list[SourceFile]] = defaultdict(list)
    for file in public.files:
        if file.split == "train" and (file.year or 0) >= 2021:
            projects[file.repo, file.project].append(file)
    small = [key for key in sorted(projects) if FEWEST_FILES <= len(projects[key]) <= MOST_FILES]
    chance.shuffle(small)
    declared = defaultdict(list)
    for found in public.sets:
        declared[found.repo, found.project] += found.libs if found.kind == "deps" else ()

    def libraries(file: SourceFile) -> set[str]:
        return {language.coarse_library(imported.module) for imported in file.usage.imports}

    privates, taken, teams = PRIVATE[public.language], set(), []
    for size in sizes:
        team = Corpus(public.language, [], [])
        for number in range(size):
            wanted = privates[number % len(privates)].companion
            key = next(
                key
                for key in small
                if key[0] not in taken and sum(wanted in libraries(f) for f in projects[key]) > 1
            )
            taken.add(key[0])
            repo, used = f"norvik/service-{len(taken)}", set().union(*map(libraries, projects[key]))
            chosen = [p for p in privates if p.companion in used and chance.random() < IN_PROJECT]
            for file in projects[key]:
                added = [
                    Import(private.module, name)
                    for private in chosen
                    if chance.random()
                    < (IN_FILE if private.companion in libraries(file) else ELSEWHERE)
                    for name in chance.sample(private.names, chance.randint(1, 2))
                ]
                words = file.usage.words.union(*map(words_of, added))
                usage = FileUsage((*file.usage.imports, *added), words)
                team.files.append(file._replace(repo=repo, project=repo, usage=usage))
            packages = [*declared[key], *(private.package for private in chosen)]
            team.sets.append(DependencySet(repo, repo, "train", 2026, "team", "deps", packages, []))
        teams.append(team)
    return teams
