import pytest

from tests.changes.commands import Commander
from tests.shop.admin import stock


@pytest.fixture(autouse=True)
def _changes_on(settings):
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}


@pytest.fixture
def boss(shop, api):
    return Commander(api("boss").run)


@pytest.fixture
def clerk(shop, api):
    return Commander(api("clerk").run)


@pytest.fixture
def customize(monkeypatch):
    """Gives one of the shop's admins other options or hooks for a test."""

    def change(model, **attributes):
        for name, value in attributes.items():
            monkeypatch.setattr(type(stock.get_model_admin(model)), name, value, raising=False)

    return change
