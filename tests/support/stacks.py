"""A corpus with a known answer: each repository draws its libraries from one stack."""

import random

from support.corpus import PlantedCorpus

STACKS = {
    "web": ("flask", "jinja2", "werkzeug", "wtforms", "sqlalchemy"),
    "data": ("numpy", "pandas", "scipy", "matplotlib", "seaborn"),
    "tool": ("click", "rich", "colorama", "tabulate", "tqdm"),
}


def plant_stacks(folder, repositories=30):
    planted, chance = PlantedCorpus(folder), random.Random(0)
    for library in (library for stack in STACKS.values() for library in stack):
        planted.package(library, library)
    for number in range(repositories):
        topic, stack = list(STACKS.items())[number % len(STACKS)]
        repo, used = f"owner{number}/{topic}", chance.sample(stack, 4)
        planted.manifest(repo, *used)
        for _ in range(6):
            libraries = chance.sample(used, chance.randint(2, 4))
            named = [(library, f"{library.title()}Thing") for library in libraries]
            planted.file(repo, "os", *libraries, *named, words=[topic, "thing"])
    return planted
