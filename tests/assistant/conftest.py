from functools import partial
from unittest import mock

import pytest
from django.db import transaction

from assistant.functions import declarations
from assistant.functions.generation import generate_functions
from demo.models import Project
from intents.introspection.field_realms import Realms
from intents.metadata import store
from intents.metadata.generation.run import Report
from realms.models import Realm
from tests.assistant import abilities
from tests.assistant.client import Assistant


@pytest.fixture
def registry():
    """What a test declares is forgotten after it."""
    with mock.patch.dict(declarations):
        yield declarations


@pytest.fixture
def regenerate(indexed_school, registry):
    """Generation for the functions alone, which is much quicker than all of it."""

    @transaction.atomic
    def run():
        realms, report = Realms(), Report()
        finish = generate_functions(realms)
        for name in realms.keys() - set(Realm.objects.values_list("name", flat=True)):
            store.save_realm(realms[name])
        finish(report)
        return report

    return run


@pytest.fixture
def runs(regenerate):
    """The school with the functions of `abilities`, and the list of their runs."""
    abilities.declare()
    regenerate()
    abilities.runs.clear()
    return abilities.runs


@pytest.fixture
def talk(indexed_school, api):
    """`talk("richard")` is the assistant as that user meets it."""

    def sign_in(user="admin", tenant=None):
        client = api(user)
        client.defaults |= {"HTTP_X_TENANT": tenant} if tenant else {}
        return Assistant(client.run)

    return sign_in


@pytest.fixture
def apollo(indexed_school):
    """Reads the project anew each time that it is called."""
    return partial(Project.objects.get, pk=Project.objects.get(name="Apollo").pk)


@pytest.fixture
def tenants(settings):
    settings.USHER = {**settings.USHER, "TENANT_KEY": "tests.assistant.client.tenant_of"}
