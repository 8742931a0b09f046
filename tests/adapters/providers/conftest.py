import pytest

from crosscheck.adapters.outbound import retries
from tests.support.model_server import ModelServer
from tests.support.providers import wired


@pytest.fixture
def models():
    with ModelServer() as server:
        yield server


@pytest.fixture(params=["openai", "bedrock"])
def provider(request):
    return request.param


@pytest.fixture
def connect(models, store):
    """Services whose engine is the stand-in."""

    def connected(provider="openai", model="stand-in", **variables):
        return wired(store, models.environment(provider, model), **variables)

    return connected


@pytest.fixture
def model_file(tmp_path):
    """A CROSSCHECK_MODEL_FILE that gives every model these fields."""

    def written(**fields):
        lines = [f"{name} = {value!r}" for name, value in fields.items()]
        (tmp_path / "models.toml").write_text("\n".join(["[[model]]", 'engine = "*"', *lines]))
        return tmp_path / "models.toml"

    return written


@pytest.fixture
def waits(monkeypatch):
    """The waits between attempts, which are recorded and not sat out."""
    waited = []
    monkeypatch.setattr(retries, "pause", waited.append)
    return waited
