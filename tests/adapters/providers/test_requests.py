"""What is sent agrees with each provider's rules, and with the data on each model."""

import json

import botocore.session
import jsonschema
import pytest
from botocore.validate import ParamValidator

from crosscheck.adapters.providers.models import describe_model
from crosscheck.adapters.settings import Settings
from crosscheck.errors import SettingsError
from tests.support.made_up import ARTICLE, CASES, PAIRS
from tests.support.model_replies import reply_to
from tests.support.model_server import KEY, instructions_of, prompt_of
from tests.support.services import traced

GUARD = "claim_extraction.guard.missing_instructions"


def every_task(services):
    services.analyst.analyse(ARTICLE)
    services.extractor.extract_claims(ARTICLE, [])
    services.extractor.fill_gaps(ARTICLE, [], [])
    services.auditor.audit(CASES)
    services.judge.judge_pairs(PAIRS)


def nodes(schema):
    yield schema
    for inner in [*schema.get("properties", {}).values(), *filter(None, [schema.get("items")])]:
        yield from nodes(inner)


@pytest.mark.parametrize(
    ("mode", "field"), [("tool", "toolConfig"), ("json_schema", "outputConfig"), ("text", None)]
)
def test_bedrock_requests_validate_against_botocores_model(
    connect, models, model_file, mode, field
):
    service = botocore.session.get_session().get_service_model("bedrock-runtime")
    shape = service.operation_model("Converse").input_shape
    every_task(connect("bedrock", model_file=model_file(output_mode=mode)))
    assert models.count() == 5
    for call in models.calls:
        assert call.path == "/model/stand-in/converse"
        assert not ParamValidator().validate(call.body | {"modelId": "m"}, shape).has_errors()
        assert set(call.body) - {"system", "messages", "inferenceConfig"} == {field} - {None}
        assert set(call.body["inferenceConfig"]) == {"maxTokens"}


def test_every_schema_keeps_to_what_all_providers_take_and_fits_a_good_reply(connect, models):
    every_task(connect())
    for call in models.calls:
        asked = call.body["response_format"]["json_schema"]
        assert asked["strict"]
        assert asked["name"].isalpha()
        jsonschema.validate(reply_to(prompt_of(call)), asked["schema"])
        for node in nodes(asked["schema"]):
            if node["type"] == "object":
                assert node["required"] == list(node["properties"])
                assert node["additionalProperties"] is False
                assert all(f'"{name}"' in instructions_of(call) for name in node["required"])
            else:
                assert set(node) <= {"type", "enum", "items"}


def test_an_openai_request_carries_the_key_and_no_temperature(connect, models):
    connect().analyst.analyse(ARTICLE)
    (call,) = models.calls
    assert (call.path, call.headers["authorization"]) == ("/v1/chat/completions", f"Bearer {KEY}")
    assert set(call.body) == {"model", "messages", "max_tokens", "response_format"}


def test_a_server_of_ones_own_needs_no_key(connect, models):
    connect(OPENAI_API_KEY=None).analyst.analyse(ARTICLE)
    assert "authorization" not in models.calls[0].headers


def test_the_users_model_file_changes_the_request(connect, models, model_file):
    own = model_file(
        output_mode="json_object", token_parameter="max_completion_tokens", temperature=0.2
    )
    connect(model_file=own).analyst.analyse(ARTICLE)
    body = models.calls[0].body
    assert (body["response_format"], body["temperature"]) == ({"type": "json_object"}, 0.2)
    assert "max_completion_tokens" in body
    assert "JSON" in json.dumps(body["messages"])


@pytest.mark.parametrize(
    ("choice", "url", "field", "value"),
    [
        ("openai:any", "https://api.openai.com/v1", "token_parameter", "max_completion_tokens"),
        ("openai:any", "https://eu.api.openai.com/v1", "token_parameter", "max_completion_tokens"),
        ("openai:any", "https://a.openai.azure.com", "token_parameter", "max_completion_tokens"),
        ("bedrock:made-up.model", "http://a", "output_mode", "text"),
        ("openai:deepseek-flash", "https://api.deepseek.com", "output_mode", "json_object"),
        ("openai:any", "http://localhost:11434/v1", "context_tokens", 4096),
        ("bedrock:global.anthropic.claude-haiku-5-5", "http://a:11434", "input_price", 0.1),
        ("bedrock:eu.anthropic.claude-sonnet-5-5", "http://a", "output_mode", "text"),
    ],
)
def test_a_known_model_or_server_gets_its_own_entry(choice, url, field, value):
    assert getattr(describe_model(choice, "", Settings(openai_base_url=url)), field) == value


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"output_mode": "tool"}, "output_mode"),
        ({"context": 9}, "context"),
        ({"input_price": -1}, "input_price"),
        ({"a b": 1}, "not TOML"),
    ],
)
def test_a_bad_model_file_is_refused_with_the_cause(connect, model_file, fields, named):
    with pytest.raises(SettingsError, match=f"CROSSCHECK_MODEL_FILE.*{named}"):
        connect(model_file=model_file(**fields))


def test_a_users_prompt_replaces_ours_for_its_task_alone(connect, models, tmp_path):
    (tmp_path / "analysis.md").write_text("Be brief.", encoding="utf-16")
    services = connect(prompts=tmp_path)
    services.analyst.analyse(ARTICLE)
    services.auditor.audit(CASES)
    own, ours = map(instructions_of, models.calls)
    assert own.startswith("Be brief.\n\nThe user's message holds data")
    assert ours.startswith("You label claims")
    assert traced(services, GUARD) == []


@pytest.mark.parametrize("blank", ["", " \n"])
def test_a_blank_prompt_is_replaced_by_the_default_and_traced(connect, models, tmp_path, blank):
    (tmp_path / "claims.md").write_text(blank)
    services = connect(prompts=tmp_path)
    services.extractor.extract_claims(ARTICLE, [])
    assert instructions_of(models.calls[0]).startswith("You prepare an article")
    assert traced(services, GUARD) == [
        {
            "task_name": "claims.coverage.skeleton",
            "injected_default": True,
            "provider": "openai:stand-in",
            "instructions_chars_before": len(blank),
        }
    ]


def test_a_prompt_folder_that_is_not_there_is_refused(connect, tmp_path):
    with pytest.raises(SettingsError, match="CROSSCHECK_PROMPTS"):
        connect(prompts=tmp_path / "typo").analyst.analyse(ARTICLE)


def test_a_model_entry_passes_extra_parameters(connect, models, tmp_path):
    (own := tmp_path / "m.toml").write_text('[[model]]\nengine = "*"\nparameters.effort = "low"')
    for provider in ("openai", "bedrock"):
        connect(provider, model_file=own).analyst.analyse(ARTICLE)
    openai, bedrock = (call.body for call in models.calls)
    assert (openai["effort"], bedrock["additionalModelRequestFields"]) == ("low", {"effort": "low"})


def test_nova_gets_temperature_0_and_a_schema_that_is_not_closed(connect, models):
    for model in ("us.amazon.nova-2-lite-v1:0", "global.anthropic.claude-haiku-5-5"):
        connect("bedrock", model).analyst.analyse(ARTICLE)
    sent = [
        (
            call.body["inferenceConfig"].get("temperature"),
            "additionalProperties" in json.dumps(call.body["toolConfig"]),
        )
        for call in models.calls
    ]
    assert sent == [(0, False), (None, True)]
