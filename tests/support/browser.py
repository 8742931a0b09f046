"""The Chromium on PATH, driven by Playwright."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

# Far longer than a check of the example takes, even on a busy machine.
PATIENCE_MS = 120_000
PHONE = {"width": 360, "height": 740}
NAMES = ("chromium", "chromium-browser", "google-chrome")
# The browser looks up no name, so it can reach only addresses on loopback.
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]


@contextmanager
def chromium():
    path = next(filter(None, map(shutil.which, NAMES)), None)
    assert path, "No Chromium is on PATH. Run `make browser`."
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=OFFLINE)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def await_result(page):
    expect(page.locator(".downloads, [role=alert]:visible").first).to_be_visible()
    assert page.locator("[role=alert]:visible").all_inner_texts() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def download(page, name):
    with page.expect_download() as started:
        press(page, name)
    return started.value
