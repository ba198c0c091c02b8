from unittest import mock

import pytest

from assistant.functions import declarations


@pytest.fixture(autouse=True)
def _no_functions(db):
    """The school's need the school's admin."""
    with mock.patch.dict(declarations, clear=True):
        yield
