import pytest

from tests.intents.sentences.asking import NOW


@pytest.fixture(scope="module")
def _school_of_module(school_on):
    with school_on(NOW.date()):
        yield


@pytest.fixture(autouse=True)
def _school(_school_of_module, db):
    """A module's tests share one copy of the school, and what each changes is rolled back."""
