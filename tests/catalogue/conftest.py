import pytest
from support.corpus import PlantedCorpus


@pytest.fixture
def python(tmp_path):
    return PlantedCorpus(tmp_path, "python")


@pytest.fixture
def javascript(tmp_path):
    return PlantedCorpus(tmp_path, "javascript")
