import gc
import os

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation
from hypothesis import settings

from config import database, signals

pytest_plugins = ["tests.fixtures"]
pytest.register_assert_rewrite("tests.browser.tab", "tests.changes.commands")

settings.register_profile("usher", derandomize=True, deadline=None, database=None)
settings.load_profile("usher")


def pytest_configure():
    signals.interrupt_on_termination()
    gc.set_threshold(100_000, 10, 10)  # At the default, collecting takes a seventh of the run.


@pytest.fixture(scope="session")
def django_db_modify_db_settings():
    """pytest-django asks for this before it creates the test database, and ends it after that is dropped."""
    try:
        with database.available():
            yield
    except ImproperlyConfigured as error:
        pytest.exit(str(error), pytest.ExitCode.USAGE_ERROR)


@pytest.fixture(autouse=True)
def _default_language():
    """LocaleMiddleware leaves a request's language active, where the next test would find it."""
    yield
    translation.deactivate()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    """A machine may lack a browser, but CI must not pass for that reason."""
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and item.get_closest_marker("browser"):
        report.outcome = "failed"
        report.longrepr = f"A browser test may not be skipped in CI: {report.longrepr}"
    return report
