from support.stacks import plant_stacks

from alongside_trainer.corpus.tables import read_corpus
from alongside_trainer.corpus.templates import with_templates_as_one


def test_answers_to_one_exercise_count_as_one_repository(tmp_path):
    corpus = read_corpus(plant_stacks(tmp_path).write().corpus, "python")

    def gathered(source, *libs):
        return [
            corpus.sets[0]._replace(repo=f"{source}/{n}", source=source, libs=[*libs, f"own{n}"])
            for n in range(10)
        ]

    sets = [*corpus.sets, *gathered("exercise", "flask", "kafka"), *gathered("survey", "flask")]
    merged = with_templates_as_one(corpus._replace(sets=sets)).sets
    assert {new.repo for old, new in zip(sets, merged, strict=True) if new != old} == {"exercise"}
