import pytest

from tests.support.moto_stack import moto_stack


@pytest.fixture(scope="module", autouse=True)
def stack():
    with moto_stack() as stack:
        yield stack


@pytest.fixture
def started(monkeypatch):
    """The runs handed to the state machine, which here leaves them running."""
    runs = []
    monkeypatch.setattr(
        "crosscheck.fronts.handlers.api.start_execution", lambda run, _: runs.append(run)
    )
    return runs
