from io import StringIO

import pytest
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from assistant.functions.catalog import is_current
from assistant.models import Function, FunctionParameter
from demo.models import Course
from intents.checks import check_metadata_is_current
from intents.index.status import stale_resolvers
from intents.metadata import manifest, store
from intents.metadata.catalog import current_catalog
from intents.metadata.generation.merge import merge
from intents.models import GenerationChoice, IntentResolver
from realms.models import Realm

pytestmark = pytest.mark.usefixtures("indexed_school")


def run(command, *arguments):
    output = StringIO()
    call_command(f"{command}_intent_metadata", *arguments, stdout=output)
    return output.getvalue()


def warnings():
    return [warning.msg for warning in check_metadata_is_current(["default"])]


def test_a_change_of_code_is_reported_until_one_command_stores_and_indexes_it(monkeypatch):
    IntentResolver.objects.filter(name="school.course.delete").update(examples=["scrap a class"])
    assert warnings() == []
    monkeypatch.setattr(admin.site.get_model_admin(Course), "intent_examples", {"delete": ["axe a class"]}, False)
    before = manifest.dump()
    assert "school.course.delete" in warnings()[0]
    assert manifest.dump() == before

    assert "were not read" in run("generate", "auth")
    with pytest.raises(CommandError, match="Out of date"):
        run("sync", "--check")
    run("sync")
    assert current_catalog().resolvers["school.course.delete"].examples == ("axe a class", "scrap a class")
    assert not stale_resolvers()
    assert run("sync", "--check") == ""


def test_the_choice_is_remembered_and_the_first_takes_every_admin_in_a_few_writes():
    everything = set(current_catalog().resolvers)
    IntentResolver.objects.all().delete()
    run("generate", "auth.group")
    IntentResolver.objects.all().delete()
    assert "Read 1 admins" in run("sync")

    IntentResolver.objects.all().delete()
    GenerationChoice.objects.all().delete()
    with CaptureQueriesContext(connection) as queries:
        run("sync")
    assert set(current_catalog().resolvers) == everything
    assert sum(query["sql"].startswith(("INSERT", "UPDATE", "DELETE")) for query in queries) < 15


def test_an_enumeration_shares_its_fields_realm_which_takes_over_the_edits_of_its_old_one():
    name, old_name = "dom:school.project.status", "dom:school.Project.Status"
    assert [realm.name for realm in Realm.objects.filter(name__iexact=name)] == [name]
    twin = store.realm_spec(Realm.objects.get(name=name)).model_copy(update={"name": old_name})
    store.save_realms([twin], [twin.model_dump(mode="json")])
    Realm.objects.filter(name=old_name).update(feedback="extracted_description")
    parameter = FunctionParameter.objects.filter(realm__name=name)[0]
    FunctionParameter.objects.filter(pk=parameter.pk).update(realm=Realm.objects.get(name=old_name))
    function = parameter.function
    next(p for p in function.generated["parameters"] if p["name"] == parameter.name)["realm"] = old_name
    function.save()
    assert is_current(Function.objects.get(pk=function.pk))

    assert f"Retired {old_name}" in run("generate", "school.project")
    assert function.parameters.get(name=parameter.name).realm.name == name
    assert current_catalog().realms[name].is_protected


def test_texts_and_constants_keep_the_changes_of_both_sides():
    def merged(field, *versions):
        return "".join(merge(*({field: list(texts)} for texts in versions))[0][field])

    assert merged("examples", "abc", "acx", "bcd") == "cdx"
    assert merged("synonyms", "ab", "ba", "ab") == "ba"
    assert merged("nouns", "abc", "abcx", "ABc") == "ABcx"
    assert merged("nouns", "abc", "XYc", "abcd") == "XYcd"
    constants = ({"constants": some} for some in ({"a": 1}, {"b": False}, {"a": 1, "c": 3}))
    assert merge(*constants)[0]["constants"] == {"b": False, "c": 3}
