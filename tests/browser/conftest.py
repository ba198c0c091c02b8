import shutil
from contextlib import ExitStack

import pytest
from django.core.handlers.wsgi import WSGIHandler
from playwright.sync_api import expect, sync_playwright

from tests.browser.servers import serving, strict_policy
from tests.browser.tab import Tab

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    """One for all of these tests. It ends with them, since Playwright holds the thread's event loop meanwhile."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("No `chromium` on PATH. Install one, for example with `apt-get install chromium`.")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")  # Django takes that loop for async code.
        with playwright.chromium.launch(executable_path=chromium) as browser:
            yield browser


@pytest.fixture
def open_tab(browser, transactional_db, indexed_school, settings):
    """`open_tab("richard")` serves the demo with the settings as they are then, and opens its admin as that user."""
    settings.ALLOWED_HOSTS = ["127.0.0.1"]
    settings.WHITENOISE_USE_FINDERS = settings.WHITENOISE_AUTOREFRESH = True
    settings.MIDDLEWARE = [
        "whitenoise.middleware.WhiteNoiseMiddleware",
        "corsheaders.middleware.CorsMiddleware",
        *settings.MIDDLEWARE,
        "security.middleware.BearerTokenMiddleware",
        "assistant.middleware.CommandBarMiddleware",
    ]
    tabs = []
    with ExitStack() as stack:

        def open_tab(username=None, path="/admin/", prefix="", policy=None, **options):
            site = stack.enter_context(serving(WSGIHandler(), policy or strict_policy(), prefix)) + prefix
            context = stack.enter_context(browser.new_context(**{"locale": "en", "reduced_motion": "reduce"} | options))
            tabs.append(tab := Tab(context.new_page(), site))
            if username:
                tab.sign_in(username)
                tab.visit(path)
            return tab

        yield open_tab
    assert [fault for tab in tabs for fault in tab.faults] == []
