"""What real models and servers do, and the contract does not ask for."""

import json
from pathlib import Path

import pytest

import crosscheck
from crosscheck.errors import EngineError
from tests.faults.jobs import PAGES
from tests.support.made_up import ARTICLE, CASES
from tests.support.model_replies import reply_to
from tests.support.model_server import prompt_of
from tests.support.search_server import SearchServer
from tests.support.stand_in import Response

HARBOUR = Path(__file__).parents[3] / "examples" / "harbour" / "article.md"
LABELS = {"stance", "predicate_type", "assertion_strength", "directness", "specificity"}


def untidy(value, key=""):
    if isinstance(value, dict):
        return {name: untidy(inner, name) for name, inner in value.items()} | {"why": "So."}
    if key == "evidence":
        return [untidy(label) for label in value if label["stance"] != "unrelated"]
    if isinstance(value, list):
        return [untidy(inner) for inner in value]
    if key in ("quote", "passage"):
        words = value.upper().split()
        return f"“{' '.join(words[:3])} ... {' '.join(words[-2:])}”"
    if key.endswith("confidence"):
        return round(value * 100)
    return value.upper() if key in LABELS else value


def with_every_habit(reply):
    return f'Perhaps {{"audits": ...</think>\n```json\n{json.dumps(untidy(reply))[:-1]},}}\n```'


def test_a_model_with_every_habit_in_every_task_gives_a_tidy_ones_report(
    models, monkeypatch, tmp_path
):
    def checked(home):
        monkeypatch.setenv("CROSSCHECK_HOME", str(tmp_path / home))
        report = crosscheck.check(HARBOUR)
        claims = [(claim.text, claim.verdict, claim.explanation) for claim in report.claims]
        return claims, report.analysis.bias_claim_quote, report.usage.model_calls

    with SearchServer(PAGES) as web:
        for name, value in (models.environment() | web.environment()).items():
            monkeypatch.setenv(name, value)
        tidy = checked("tidy")
        models.fail(with_every_habit, times=None)
        assert checked("untidy") == tidy
    assert {"supported", "refuted", "mismatch"} <= {verdict for _, verdict, _ in tidy[0]}


def test_a_reply_in_parts_is_read_without_its_thinking(connect, models):
    tidy = connect(search_cache_seconds="0").auditor.audit(CASES).value
    thought = {"type": "thinking", "text": json.dumps({"audits": ["a draft" * 500]})}
    said = {"type": "text", "text": json.dumps(reply_to(prompt_of(models.calls[0])))}
    models.fail(Response(body={"choices": [{"message": {"content": [thought, said]}}]}))
    assert connect(search_cache_seconds="0").auditor.audit(CASES).value == tidy
    assert models.count() == 2


def test_an_error_sent_with_http_200_is_quoted(connect, models):
    models.fail(Response(body={"error": {"message": "Made-up cause."}}), times=None)
    with pytest.raises(EngineError, match="Made-up cause"):
        connect().analyst.analyse(ARTICLE)


@pytest.mark.parametrize(
    ("provider", "model", "said", "cure"),
    [
        ("openai", "m", "Use max_completion_tokens.", 'token_parameter = "max_completion_tokens"'),
        ("openai", "m", "This response_format is unavailable.", 'output_mode = "text"'),
        ("bedrock", "amazon.nova-9", "No support for toolChoice.tool.", 'output_mode = "text"'),
        ("bedrock", "m", "No support for toolChoice.tool.", "Check the model"),
    ],
)
def test_a_refused_parameter_is_answered_with_its_entry(
    connect, models, provider, model, said, cure
):
    models.fail(Response(400, {"message": said}, {"x-amzn-ErrorType": "ValidationException"}))
    with pytest.raises(EngineError, match=cure):
        connect(provider, model).analyst.analyse(ARTICLE)
