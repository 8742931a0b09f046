import pytest

from crosscheck.stack.moto import moto_stack


@pytest.fixture(scope="module")
def stack():
    with moto_stack() as stack:
        yield stack
