import pytest

from crosscheck.stack.moto import moto_stack
from tests.support.providers import stand_in_providers


@pytest.fixture(scope="module")
def stack():
    with moto_stack("dynamo") as stack:
        yield stack


@pytest.fixture(autouse=True)
def providers(monkeypatch):
    with stand_in_providers(monkeypatch) as providers:
        yield providers
