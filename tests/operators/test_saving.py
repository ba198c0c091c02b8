"""A page that says "saved" has done what was asked, and undone nothing else."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.checks import run_checks

from assistant.models import Function
from demo.models import Teacher
from intents.index.status import stale_resolvers
from intents.metadata import store
from intents.models import IntentResolver, Parameter
from intents.resolution import resolve
from realms.models import KnownValue, Realm
from security.caller import Caller
from security.models import Activity
from tests.operators.test_metadata import REALMS, page_of


def row_of(resolver, name):
    """The prefix of a parameter's inputs."""
    names = Parameter.objects.filter(resolver__name=resolver).values_list("name", flat=True)
    return f"parameters-{list(names).index(name)}"


def keep_only(*names):
    """A page with fewer parameters is drawn much sooner."""
    Parameter.objects.filter(resolver__name__startswith="school.").exclude(name__in=names).delete()


def test_a_constant_of_a_list_applies_or_is_refused(root):
    keep_only("level", "teacher", "is_full_time")
    constants = {"constants": "colour = red\nlevel = expert\nteacher = Ann"}
    said = root.refusal(page_of("school.course.list"), constants)["constants"]
    assert [problem for problem in ("no filter “colour”", "no such value", "of the type") if problem not in said] == []
    insert = page_of("school.course.insert")
    assert "no constant but" in root.refusal(insert, {"constants": "mode = insert\nlevel = 1"})["constants"]

    assert root.submit(page_of("school.teacher.list"), {"constants": "is_full_time = false"}).status_code == 302
    url = resolve(Caller.for_user(root.user).request, "list the teachers").url
    assert set(root.get(url).context["cl"].queryset) == set(Teacher.objects.filter(is_full_time=False)) != set()


def test_a_parameter_that_cannot_work_is_refused_and_a_stored_one_reported(root):
    keep_only("level", "teacher", "_record")
    students = Realm.objects.get(name="att:school.student").pk
    for resolver, name, field, value in [
        ("school.course.list", "level", "field_path", "colour"),
        ("school.course.list", "level", "parameter_type", "attribute_default"),
        ("school.course.list", "level", "realm", students),
        ("school.course.list", "teacher", "realm", students),
        ("school.course.insert", "level", "parameter_type", "filter"),
        ("school.course.delete", "_record", "realm", students),
    ]:
        changed = f"{row_of(resolver, name)}-{field}"
        assert list(root.refusal(page_of(resolver), {changed: value})) == [changed]

    Parameter.objects.filter(resolver__name="school.course.list", name="teacher").update(realm=students)
    (warning,) = (found for found in run_checks(tags=["database"], databases=["default"]) if found.id == "intents.W002")
    assert "school.course.list" in warning.msg
    saved = root.submit(page_of("school.course.list"))
    assert "still cannot work. teacher: the realm does not fit" in root.get(saved.url).text


def test_reindexing_from_a_resolvers_page_saves_it_first(root):
    page = page_of("school.course.delete")
    shown = root.get(page).text
    assert ("Save and reindex" in shown, "Reindex resolvers" in shown) == (True, False)
    assert root.submit(page, {"examples:en": "scrap a class", "_reindex": "on"}).url == page
    assert IntentResolver.objects.get(name="school.course.delete").examples == ["scrap a class"]
    assert not stale_resolvers()
    assert "Indexed" in root.get(page).text
    assert "Indexed" not in root.submit(page, {"title:en": "", "title:es": "", "_reindex": "on"}).text


def _add_example(row):
    type(row).objects.filter(pk=row.pk).update(examples=["added meanwhile"])


def _add_permission(_row):
    Group.objects.get(name="Auditors").permissions.add(Permission.objects.get(codename="delete_course"))


@pytest.mark.parametrize(
    ("path", "find", "change"),
    [
        ("intents/intentresolver", lambda: IntentResolver.objects.get(name="school.course.delete"), _add_example),
        (
            "intents/intentresolver",
            lambda: IntentResolver.objects.get(name="school.course.delete"),
            lambda row: store.save_resolver(store.resolver_spec(row)),  # Its parameters get new keys.
        ),
        ("assistant/function", Function.objects.first, _add_example),
        (
            "realms/realm",
            lambda: Realm.objects.get(name="dom:school.course.level"),
            lambda row: row.known_values.update(synonyms=["added"]),
        ),
        ("security/role", lambda: Group.objects.get(name="Auditors"), _add_permission),
        (
            "security/activity",
            lambda: Activity.objects.get(transaction_name="school.course", standard_activity_type="delete"),
            _add_permission,
        ),
    ],
)
def test_a_page_that_was_opened_before_a_change_is_not_saved(root, path, find, change):
    page = f"/admin/usher_{path}/{find().pk}/change/"
    earlier = root.inputs(page)
    change(find())
    changed = root.inputs(page)
    response = root.post(page, earlier)
    assert "changed after you opened it" in response.text
    assert earlier["_version"][0] in response.text, "a second try must fail too"
    assert root.inputs(page)["_version"] == changed["_version"]
    assert root.post(page, changed).status_code == 302


def test_a_realm_in_use_keeps_its_source_and_lists_its_uses(root, staff):
    page = f"{REALMS}{Realm.objects.get(name='att:school.course').pk}/change/"
    for field, value in {"model": "school.student", "value_field": "name"}.items():
        assert "in use" in root.refusal(page, {field: value})[field]
    uses = {(owner.name, parameter) for owner, _url, parameter in root.get(page).context["uses"]}
    functions = Function.objects.filter(parameters__realm__name="att:school.course")
    assert {("school.course.delete", "_record"), functions.values_list("name", "parameters__name")[0]} <= uses
    hidden = staff("view_realm").get(page).context
    assert (hidden["uses"], hidden["other_uses"]) == ([], len(uses))

    spare = Realm.objects.create(name="att:spare", model="school.course")
    assert root.submit(f"{REALMS}{spare.pk}/change/", {"model": "school.student"}).status_code == 302


def test_the_page_of_known_values_survives_saving_and_an_error(root):
    realm = Realm.objects.create(name="dom:part")
    KnownValue.objects.bulk_create(KnownValue(realm=realm, value=n, description=f"Part {n}") for n in range(60))
    page = f"{REALMS}{realm.pk}/change/"
    address = f"{page}?_changelist_filters=q%3Dpart&p=2"
    action, inputs = page + root.get(address).context["form_url"], root.inputs(address)
    assert "51–60 of 60" in root.post(action, inputs | {"known_values-0-value": ""}).text
    saved = root.post(action, inputs | {"_continue": "on"})
    assert parse_qs(urlsplit(saved.url).query) == parse_qs(urlsplit(address).query)


def test_what_is_wrong_with_a_resolver_is_said_in_her_language(root):
    url = f"/admin/usher_intents/intentresolver/{IntentResolver.objects.get(name='school.teacher.display').pk}/change/"
    root.cookies["django_language"] = "es"
    for name, value, said in [
        ("permission", "school.fly", "El permiso 'school.fly' no existe"),
        ("object_name", "admin:school.nothing", "No hay ninguna página de administración registrada"),
        ("parameters-0-name", "a\tb", "Un nombre no puede contener caracteres de control"),
    ]:
        assert said in root.refusal(url, {name: value})[name]
