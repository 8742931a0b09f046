import pytest

from tests.support.browser import PATIENCE_MS, PHONE, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """A phone-sized page, on which no script may fail and nothing may break the policy."""
    page, faults = browser.new_page(viewport=PHONE), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
    yield page
    page.close()
    assert faults == []
