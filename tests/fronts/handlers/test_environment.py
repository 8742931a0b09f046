import pytest

from crosscheck.adapters.aws.clients import client
from crosscheck.fronts.handlers.environment import current_store, settings_with_keys
from tests.support.stack import refusing


def test_the_store_is_kept_until_its_settings_change(monkeypatch, tmp_path):
    first = current_store()
    first.put("folder", "name", "body")
    assert current_store() is first
    monkeypatch.setenv("CROSSCHECK_HOME", str(tmp_path / "elsewhere"))
    assert current_store().get("folder", "name") is None


@pytest.mark.usefixtures("stack")
def test_keys_come_from_secrets_manager_and_ssm_and_are_kept_for_a_while(monkeypatch):
    secret = client("secretsmanager").create_secret(Name="model", SecretString="made-up-one\n")
    client("ssm").put_parameter(Name="/keys/search", Value="made-up-two", Type="SecureString")
    parameter = client("ssm").get_parameter(Name="/keys/search")["Parameter"]
    monkeypatch.setenv("CROSSCHECK_OPENAI_KEY_ARN", secret["ARN"])
    monkeypatch.setenv("CROSSCHECK_TAVILY_KEY_ARN", parameter["ARN"])
    monkeypatch.setattr("crosscheck.fronts.handlers.environment.KEY_CACHE_SECONDS", 10**12)
    settings = settings_with_keys()
    assert settings.openai_api_key.get_secret_value() == "made-up-one"
    assert settings.tavily_api_key.get_secret_value() == "made-up-two"
    assert "made-up-" not in repr(settings)
    with refusing("secretsmanager", "GetSecretValue", "AccessDeniedException"):
        assert settings_with_keys() == settings

    client("secretsmanager").put_secret_value(SecretId="model", SecretString="rotated")
    monkeypatch.setattr("crosscheck.fronts.handlers.environment.KEY_CACHE_SECONDS", 0.001)
    assert settings_with_keys().openai_api_key.get_secret_value() == "rotated"
