"""Which pack is in use, as packs come and go."""

from alongside.atomic import write_atomically
from alongside.model import store


def test_a_pack_that_comes_during_a_load_is_still_noticed(tmp_path, monkeypatch):
    open_model = store.open_model

    def overtaken(language):
        opened = open_model(language)
        write_atomically(store.installed_pack(language), opened[0].content)
        store.forget_changed_models()  # As a request does, while the indexer's thread loads.
        return opened

    monkeypatch.setenv("ALONGSIDE_HOME", str(tmp_path))
    monkeypatch.setattr(store, "open_model", overtaken)
    store.load_model.cache_clear()
    store.load_model("php")
    assert store.forget_changed_models()
