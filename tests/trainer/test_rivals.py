"""Who rivals whom, and the migrations between rivals that a pack stores."""

import numpy as np
import pytest
from support.described import described_pack

from alongside.model.fit_rules import Stack
from alongside.model.metadata import MIGRATIONS
from alongside.model.model import Model
from alongside.model.pack import Pack, PackError, pack_bytes
from alongside.model.rivals import rival_scores, rivals
from alongside.model.sparse import ids
from alongside.model.validation import check_pack
from alongside_trainer.adoption.migrations import with_migrations
from alongside_trainer.corpus.tables import ManifestChange

ROWS = """\
rails|web|web framework|||||Builds sites|mvc
sinatra|web|web framework/job queue|||||Maps routes|routes
kaminari|database|pagination|rails||||Pages results|next page
will_paginate|database|pagination|rails/sinatra||||Pages results|next page
pagy|database|pagination|||||Pages lists|next page
pg|database|postgresql driver/main database|||||Talks to PostgreSQL|sql
mysql2|database|mysql driver/main database|||||Talks to MySQL|sql
sidekiq|concurrency|job queue|||||Runs jobs|workers
resque|concurrency|job queue|||||Runs jobs|workers
shoryuken|concurrency|job queue|||||Runs jobs|workers
httparty|network|||dated|faraday||Sends requests|rest
"""


@pytest.fixture(scope="module")
def content(tmp_path_factory):
    return described_pack(
        tmp_path_factory.mktemp("models"), ROWS, "job\tonce\nweb framework\tyes\n"
    )


def metadata_of(content):
    return Model(check_pack(Pack(content, "the pack"), "the pack")).metadata


def library(metadata, package):
    return metadata.catalogue.for_package(package)[0]


@pytest.mark.parametrize(
    ("package", "stack", "expected"),
    [
        ("rails", "", "sinatra"),
        ("kaminari", "", "pagy will_paginate"),
        ("pagy", "", ""),
        ("pagy", "sinatra", "will_paginate"),
        ("sidekiq", "", "resque shoryuken"),
        ("pg", "", ""),
        ("httparty", "", "faraday"),
        ("nokogiri", "", ""),
    ],
)
def test_a_rival_has_the_job_and_needs_no_other_host(content, package, stack, expected):
    metadata = Model(Pack(content, "the pack")).metadata
    had = Stack(ids(library(metadata, each) for each in stack.split()))
    found = np.flatnonzero(rivals(metadata, library(metadata, package), had))
    assert {metadata.catalogue.library(each).package for each in found} == {*expected.split()}


def history(repo, *changes, project=""):
    """Each change is a month and the packages that came, with a minus before those that left."""
    for month, *packages in map(str.split, ("2020-01 rails pg rake sidekiq", *changes)):
        added = [package for package in packages if package[0] != "-"]
        removed = [package[1:] for package in packages if package[0] == "-"]
        yield ManifestChange(repo, project, "train", month, added, [], removed)


def test_migrations_count_the_repositories_that_left_a_library_for_a_rival(content):
    changes = [
        *history("at-once", "2024-01 shoryuken pagy -sidekiq"),
        *history("at-once", "2024-01 shoryuken -sidekiq", project="second"),
        *history("gradual", "2024-01 shoryuken", "2024-04 -sidekiq"),
        *history("years-apart", "2021-01 resque", "2024-04 -sidekiq"),
        *history("undone", "2024-01 resque -sidekiq", "2024-02 sidekiq"),
    ]
    metadata = metadata_of(with_migrations(content, changes))
    sidekiq, shoryuken = library(metadata, "sidekiq"), library(metadata, "shoryuken")
    assert metadata.migrations_from(sidekiq) == {shoryuken: 2}
    before = rival_scores(metadata_of(content), sidekiq)
    assert rival_scores(metadata, sidekiq)[shoryuken] > before[shoryuken]


def test_a_corpus_with_no_history_has_no_migrations(content):
    assert metadata_of(with_migrations(content, [])).migrations_from(0) == {}


def test_a_migration_outside_the_catalogue_is_refused(content):
    pack = Pack(content, "the pack")
    sections = pack.sections() | {MIGRATIONS: np.array([[0, 10**6, 1]], np.int32)}
    with pytest.raises(PackError, match="migration"):
        metadata_of(pack_bytes(pack.header, sections))
