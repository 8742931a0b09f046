import pytest

from crosscheck.factcheck.article.text import article_from_text
from tests.support.moto_stack import moto_stack
from tests.support.site import STORY
from tests.support.stack import stand_in_providers


@pytest.fixture(scope="module")
def stack():
    with moto_stack() as stack:
        yield stack


@pytest.fixture(autouse=True)
def providers(monkeypatch):
    with stand_in_providers(monkeypatch) as providers:
        yield providers


@pytest.fixture
def article():
    return article_from_text(STORY)
