"""Real browsers against the real server. With no browser these tests are left out, except in CI."""

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import DESKTOP, find_chromium, launch
from tests.browser.links import Link
from tests.needs import need

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    need(find_chromium(), "Chromium on PATH or in DESTINO_CHROMIUM")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop on this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        chromium = launch(playwright)
        yield chromium
        chromium.close()
        connections.close_all()


@pytest.fixture
def link(request):
    """The network between the browsers and the server: a test's parameter, or else `--link`."""
    quality = getattr(request, "param", request.config.getoption("--link"))
    return Link(quality, seed=f"{request.config.getoption('--link-seed')} {request.node.name}")


@pytest.fixture
def visit(browser, server, link):
    """`visit(person, path)` opens a page in a browser of that person's own; None is signed out.

    A script error, a broken content security policy, a 500 or a foreign host fails the test.
    """
    contexts, faults = [], []

    def open_page(person, path=None, **options):
        context = browser.new_context(**{"viewport": DESKTOP, "base_url": server.url} | options)
        contexts.append(context)
        if person:
            session = person.client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": server.url}])
        page = context.new_page()
        link.carry(page)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda m: "Content Security Policy" in m.text and faults.append(m.text))
        page.on("response", lambda r: r.status == 500 and faults.append(f"500 from {r.url}"))
        page.on("request", lambda r: f":{server.port}/" in r.url or faults.append(r.url))
        page.goto(path or person.url("table"))
        return page

    yield open_page
    for context in contexts:
        context.unroute_all(behavior="ignoreErrors")
        context.close()
    assert not faults
