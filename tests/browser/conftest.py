import os
import shutil
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.seats import Seat

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1440, "height": 900}}


def pytest_itemcollected(item):
    """A real browser on a busy machine can miss its moment. The summary names each test that needed a second try."""
    item.add_marker(pytest.mark.flaky(reruns=1))


# Playwright keeps an event loop running, so it must not outlive these tests and stop others from starting one.
@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Browser tests need Chromium on PATH.")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=path, args=quiet)


@pytest.fixture
def visit(browser):
    """Opens an address in a browser of its own. A script error or a breach of the page's policy fails the test."""
    contexts, errors = [], []

    def open_page(url, phone=False):
        contexts.append(browser.new_context(**(PHONE if phone else DESKTOP), reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda message: "Security Policy" in message.text and errors.append(message.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return Seat(page, phone)

    yield open_page
    found = list(errors)
    for context in contexts:
        # Closing has no time limit, and may never return if a page is between two addresses.
        for page in context.pages:
            with suppress(Error):
                page.goto("about:blank")
        context.close()
    assert found == []
