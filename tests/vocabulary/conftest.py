from datetime import UTC, datetime

import pytest

from intents.metadata import manifest
from intents.metadata.specs import Manifest
from intents.pipeline.inquiry import Inquiry
from intents.resolution import Context, work_out
from intents.vocabulary.declarations import declarations
from intents.vocabulary.definitions import define
from security.declarations import declared_options
from tests.operators.conftest import root, staff  # noqa: F401
from tests.shop.asking import caller

NOW = datetime(2026, 3, 18, 12, tzinfo=UTC)


def ask(text, user="admin", now=NOW, tenant=None):
    """Unlike a preview it has a result's whole time, and like one it is not logged."""
    asking = caller(user)
    asking.request.META["HTTP_X_TENANT"] = tenant
    return work_out(Inquiry.open(asking, text, Context(now=now)))


def is_whole(answer):
    return answer.status.name == "RESOLVED" and not answer.unresolved


def cells(answer):
    assert is_whole(answer)
    return [[cell.value for cell in row] for row in answer.result.rows(50)]


def teach(*terms, user="admin"):
    manifest.load(Manifest(version=1, terms=terms), lambda term: define(caller(user), term, Context(now=NOW)))


def condition(words, definition, **others):
    return {"words": words, "kind": "condition", "definition": definition, **others}


def tenant_of(request):
    return request.META.get("HTTP_X_TENANT")


@pytest.fixture
def tenants(settings):
    settings.USHER = {**settings.USHER, "TENANT_KEY": f"{__name__}.tenant_of"}


@pytest.fixture
def declaring(indexed_school):
    """What the test declares is forgotten after it. A write to the vocabulary has the catalog built again."""
    teach({"words": "xyzzy", "kind": "model", "target": "auth.group", "is_active": False})
    for_models = [(registry, set(registry)) for registry in (declarations, declared_options)]
    yield
    for registry, before in for_models:
        for model in registry.keys() - before:
            del registry[model]
