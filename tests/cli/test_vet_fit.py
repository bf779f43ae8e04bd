"""The verdicts `have` and `misfit`, with descriptions that the test writes."""

import pytest
from support.described import described_pack
from support.files import write_files

from alongside import api
from alongside.api.places import begin

ROWS = """\
rails|web|web framework||chosen|||Full-stack web framework|
sinatra|web|web framework||chosen|||Small web framework|
faraday|web|http client||chosen|||HTTP client|
httparty|web|http client||chosen|||HTTP client|
devise|web|authentication|rails|chosen|||Authentication for Rails|
warden|web|authentication||chosen|||Authentication for Rack|
kaminari|web|pagination|rails/faraday|chosen|||Pages of results|
turbo-rails|web|navigation|rails@7|chosen|||Navigation without reloads|
"""
JOBS = "job\tonce\nweb framework\tyes\nhttp client\tyes\nauthentication\t\nnavigation\t\n"
JOBS += "pagination\t\n"


@pytest.fixture(scope="module", autouse=True)
def described(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    pack = described_pack(tmp_path_factory.mktemp("tables"), ROWS, JOBS)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ALONGSIDE_HOME", str(write_files(home, {"models/ruby.pack": pack})))
        yield
    begin(None)  # Later tests get the shipped model again.


@pytest.mark.parametrize(
    ("gems", "packages", "verdicts", "instead"),
    [
        (["'faraday'"], "httparty", "have", ["faraday"]),
        (["'faraday'", "'httparty'"], "httparty", "fine", []),
        (["'devise'"], "sinatra", "have", ["rails"]),
        (["'devise'"], "rails warden", "fine fine", []),
        (["'sinatra'"], "devise", "misfit", ["warden"]),
        (["'sinatra'", "'devise'"], "devise", "fine", []),
        (["'sinatra'"], "rails devise", "have misfit", ["sinatra"]),
        (["'sinatra'"], "kaminari", "fine", []),
        (["'faraday'"], "devise", "fine", []),
        (["'rails', '~> 6.1'"], "turbo-rails", "misfit", []),
        (["'rails', '~> 7.1'"], "turbo-rails", "fine", []),
    ],
)
def test_verdicts(tmp_path, gems, packages, verdicts, instead):
    write_files(tmp_path, {"Gemfile": "".join(f"gem {gem}\n" for gem in gems)})
    found = api.vet(packages.split(), path=tmp_path)
    assert [each.verdict for each in found] == verdicts.split(), found
    assert found[0].instead == instead


def test_a_command_is_vetted_for_the_project_that_it_changes(tmp_path):
    write_files(tmp_path, {"shop/Gemfile": "gem 'faraday'\n"})
    line = "bundle add httparty; cd shop; bundle add httparty; cd new; bundle add httparty"
    assert [each.verdict for each in api.vet(command=line, path=tmp_path)] == [
        "fine",
        "have",
        "fine",
    ]
