import pytest
from django.contrib.auth.models import User

from security.api import tokens
from tests.fixtures import Api

TOKEN_MIDDLEWARE = "security.middleware.BearerTokenMiddleware"


@pytest.fixture
def ana(db):
    return User.objects.create_user("ana")


@pytest.fixture
def with_tokens(settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, TOKEN_MIDDLEWARE]


@pytest.fixture
def bearer(with_tokens, ana):
    """Ana's client, with a token and no CSRF exemption."""
    _token, secret = tokens.issue(ana, "Tests")
    return Api(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})
