import subprocess
import sys

import pytest

from crosscheck.adapters.settings import Settings
from crosscheck.errors import InputError, SettingsError
from crosscheck.fronts.wiring.checks import prepare_evidence
from tests.support.providers import wired

LOADED = """
import sys
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring.checks import check_services
from crosscheck.fronts.wiring.fusions import fusion_services
from crosscheck.runtime.ledger import new_run
from crosscheck.adapters.settings import Settings
settings = Settings.from_environment()
services = wiring.build_services(settings, wiring.build_store(settings), new_run("check", "a test"))
check_services(settings, services), fusion_services(settings, services)
print(*(name for name in ("boto3", "httpx", "numpy", "onnxruntime") if name in sys.modules))
"""


@pytest.mark.parametrize(
    ("variables", "name"),
    [
        ({}, "Wikipedia"),
        ({"TAVILY_API_KEY": "k"}, "the web (Tavily)"),
        ({"TAVILY_API_KEY": "k", "evidence": "docs"}, "your documents"),
        ({"TAVILY_API_KEY": "k", "search": "wikipedia"}, "Wikipedia"),
        ({"evidence": "docs", "search": " Wikipedia, wikipedia,"}, "your documents and Wikipedia"),
    ],
)
def test_the_evidence_follows_the_settings(store, variables, name):
    assert wired(store, **variables).evidence.name == name


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("CROSSCHECK_ENGINE", "gpt"),
        ("CROSSCHECK_FALLBACK", "openai:"),
        ("CROSSCHECK_SEARCH", "tavily,bing"),
        ("OPENAI_BASE_URL", "localhost:8080/made-up-secret"),
        ("OPENAI_BASE_URL", "http://user:made-up-secret/v1"),
        ("OPENAI_API_KEY", "made-up-secret\nX-Other: 1"),
        ("TAVILY_API_KEY", "“made-up-secret”"),
        ("CROSSCHECK_CONTACT", "a@b.example\r\nX-Other: 1"),
    ],
)
def test_a_bad_setting_is_named_and_not_repeated(monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(SettingsError, match=variable) as refusal:
        Settings.from_environment()
    assert "made-up-secret" not in str(refusal.value)


def test_arguments_overrule_settings_and_are_checked_too():
    settings = Settings(engine="openai:a", openai_api_key=" key\n")
    changed = settings.overruled(engine=" Bedrock:Model-v1:0", fallback=None, search="tavily")
    assert (changed.engine, changed.search) == ("bedrock:Model-v1:0", ("tavily",))
    assert changed.openai_api_key.get_secret_value() == "key"
    with pytest.raises(SettingsError, match="engine: Choose local"):
        settings.overruled(engine="gpt")


def test_evidence_that_cannot_work_is_refused_before_a_run(tmp_path):
    with pytest.raises(SettingsError, match="TAVILY_API_KEY"):
        prepare_evidence(Settings(search="tavily"))
    with pytest.raises(InputError, match="typo"):
        prepare_evidence(Settings(evidence=tmp_path / "typo", home=tmp_path))


@pytest.mark.parametrize(("engine", "loaded"), [("openai:a", ""), ("bedrock:a", "boto3")])
def test_building_services_loads_only_what_is_chosen(monkeypatch, engine, loaded):
    monkeypatch.setenv("CROSSCHECK_ENGINE", engine)
    monkeypatch.setenv("CROSSCHECK_FALLBACK", "local")
    run = subprocess.run([sys.executable, "-c", LOADED], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == loaded
