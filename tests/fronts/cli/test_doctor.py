import json

import pytest
from click.testing import CliRunner

from crosscheck.fronts.cli import main
from tests.support.model_server import ModelServer
from tests.support.search_server import SearchServer


@pytest.fixture
def servers():
    with ModelServer() as models, SearchServer() as web:
        yield models, web


def doctor(models, web, **variables):
    env = models.environment() | web.environment("tavily,wikipedia") | variables
    result = CliRunner().invoke(main, ["doctor", "--json"], env=env, catch_exceptions=False)
    found = map(json.loads, result.stdout.splitlines())
    return result.exit_code, {line["part"]: (line["ok"], line["message"]) for line in found}


def test_each_configured_part_gets_one_call(servers):
    models, web = servers
    status, found = doctor(*servers, CROSSCHECK_FALLBACK="local", CROSSCHECK_EMBEDDING_MODEL="e")
    assert (status, len(found), models.count(), web.count()) == (0, 6, 2, 2)


def test_a_failure_names_its_cure_and_stops_no_other_part(servers):
    models, web = servers
    models.fail("auth")
    web.fail("rate_limit", task="tavily")
    status, found = doctor(*servers)
    assert (status, web.count("tavily")) == (1, 1)
    assert [ok for ok, _ in found.values()] == [True, False, False, True]
    assert "OPENAI_API_KEY" in found["Engine openai:stand-in"][1]


def test_a_store_that_cannot_be_used_is_named(servers, tmp_path):
    (file := tmp_path / "file").touch()
    status, found = doctor(*servers, CROSSCHECK_HOME=str(file))
    assert (status, "CROSSCHECK_HOME" in found["Store"][1]) == (1, True)
