"""A real llama-server on loopback: `make test-llama`. Its model is far too small to be right."""

import json
import os
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import pytest

import crosscheck
from crosscheck.errors import EngineError
from crosscheck.factcheck.article.text import article_from_text
from crosscheck.factcheck.trace.compliance import breaches
from tests.support.made_up import ARTICLE, CASES
from tests.support.providers import closed_port, named, wired
from tests.support.services import traced

pytestmark = pytest.mark.long

HARBOUR = Path(__file__).parents[3] / "examples" / "harbour"
TEXT = "The Port Selden flood barrier cost $48 million. The reckless council wasted years on it."
KEY = "made-up-key-for-llama"
CONTEXT_TOKENS = 4096
# Failures of the model. Any other kind would mean that the server did not take our request.
POOR_REPLIES = {"truncation", "schema"}


@pytest.fixture(scope="module")
def url():
    url = closed_port()
    command = [os.environ["LLAMA_SERVER"], "--model", os.environ["LLAMA_GGUF"], "--offline"]
    command += ["--host", "127.0.0.1", "--port", str(urlsplit(url).port), "--api-key", KEY]
    command += ["--ctx-size", str(CONTEXT_TOKENS), "--parallel", "1", "--log-disable"]
    command += ["--seed", "1", "--threads", os.environ.get("CROSSCHECK_THREADS", "-1")]
    with subprocess.Popen(command) as server:
        try:
            wait_until_ready(server, url)
            yield url
        finally:
            server.kill()


def wait_until_ready(server, url):
    while server.poll() is None:
        with suppress(httpx.TransportError):
            if httpx.get(f"{url}/health").is_success:
                return
        time.sleep(0.2)
    pytest.fail(f"llama-server stopped with status {server.returncode}")


@pytest.fixture
def llama(url, model_file):
    # At temperature 0 the smallest model repeats itself until its reply is cut off.
    own = model_file(context_tokens=CONTEXT_TOKENS, output_tokens=1200, temperature=0.7)
    variables = {"OPENAI_BASE_URL": f"{url}/v1", "OPENAI_API_KEY": KEY, "engine": "openai:smol"}
    return named(variables | {"model_file": own, "concurrency": 1, "model_timeout_seconds": 3600})


def test_an_article_ends_in_a_valid_report_or_a_clear_failure(llama, monkeypatch):
    for name, value in llama.items():
        monkeypatch.setenv(name, value)
    lines = []
    report = crosscheck.check(
        article_from_text(TEXT), evidence=HARBOUR / "evidence", trace=lines.append
    )
    print(report.model_dump_json(indent=1, include={"status", "analysis", "usage", "error"}))
    assert breaches(lines) == []
    assert report.usage.output_tokens > 0
    assert report.error is None or report.error.type == "EngineError"
    kinds = {json.loads(line)["fields"].get("failure_kind") for line in lines}
    assert kinds <= POOR_REPLIES | {None}


def test_the_server_takes_the_audit_schema_and_no_false_quote_gets_through(llama, store):
    services, audits = wired(store, llama), ()
    with suppress(EngineError):
        audits = services.auditor.audit(CASES[:1]).value
    assert services.meter.usage().output_tokens > 0
    assert {event["failure_kind"] for event in traced(services, "llm.call.failed")} <= POOR_REPLIES
    assert all(label.quote in CASES[0].sources[0].text for a in audits for label in a.evidence)


def test_a_wrong_key_is_named(llama, store):
    with pytest.raises(EngineError, match="Check OPENAI_API_KEY"):
        wired(store, llama, OPENAI_API_KEY="wrong").analyst.analyse(ARTICLE)


def test_a_prompt_beyond_the_real_context_is_recognised_as_too_long(llama, store, model_file):
    endless = ARTICLE.model_copy(update={"text": "1 2 3 4 " * 20_000})
    services = wired(store, llama, model_file=model_file(context_tokens=1_000_000))
    with pytest.raises(EngineError, match="Lower the model's context_tokens"):
        services.analyst.analyse(endless)
