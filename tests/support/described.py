"""The shipped Ruby model, with descriptions that a test writes."""

import pytest

from alongside.model.store import shipped_pack
from alongside_trainer.metadata import with_metadata

HEADER = "package|category|job|host|use|instead|module|line|needs\n"


def described_pack(folder, rows, jobs="job\tonce\n"):
    """Return its bytes. In `rows`, | separates the cells, and / the jobs or hosts in one."""
    (folder / "ruby").mkdir()
    table = (HEADER + rows).replace("|", "\t").replace("/", "|")
    (folder / "ruby" / "descriptions.tsv").write_text(table)
    (folder / "jobs.tsv").write_text(jobs)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("alongside_trainer.catalogue.descriptions.MODELS", folder)
        return with_metadata(shipped_pack("ruby").read_bytes(), None, keep_map=True)
