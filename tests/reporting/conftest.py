import shutil

import pytest
from playwright.sync_api import sync_playwright

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
PHONE, DESKTOP = 390, 1280


@pytest.fixture(scope="module")
def _chromium():
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def browse(_chromium):
    """Opens a file in Chromium. Afterwards, checks that it made no request, error or dialog."""
    events, pages = [], []

    def opened(path, width=DESKTOP, **options):
        page = _chromium.new_page(offline=True, viewport={"width": width, "height": 800}, **options)
        pages.append(page)
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, events.append)
        page.goto(path.as_uri())
        return page

    yield opened
    for page in pages:
        page.close()
    assert not events


@pytest.fixture(params=[pytest.param(PHONE, marks=pytest.mark.slow), DESKTOP])
def width(request):
    return request.param
