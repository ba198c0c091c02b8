import os
import subprocess
import sys

from django.db import connection
from django.test.utils import CaptureQueriesContext

from intents.enums import Operator
from intents.index.status import stale_resolvers
from intents.metadata import manifest, store
from intents.metadata.catalog import current_catalog
from intents.metadata.generation.choice import select_admins
from intents.metadata.generation.run import generate
from intents.models import IntentResolver, Parameter, SearchProfile
from realms.models import KnownValue, Realm

RESOLVERS = "/admin/usher_intents/intentresolver/"
REALMS = "/admin/usher_realms/realm/"
PROFILES = "/admin/usher_intents/searchprofile/"


def page_of(name):
    return f"{RESOLVERS}{IntentResolver.objects.get(name=name).pk}/change/"


def listed(client, url):
    return [row.name for row in client.get(url).context["cl"].result_list]


def test_saving_without_an_edit_changes_nothing(root):
    before = manifest.dump()
    pages = [page_of("school.enrollment.insert")]
    kinds = ("att:", "dom:", "OrderedBy:", "PageOptions:")
    pages += [f"{REALMS}{Realm.objects.filter(name__startswith=kind)[0].pk}/change/" for kind in kinds]
    for page in pages:
        assert root.submit(page).status_code == 302
    assert ascii(manifest.dump()) == ascii(before)


def test_an_edit_is_stale_until_reindexed_and_survives_generation(root, staff):
    edit = {"examples:en": "what is on offer\r\nthe catalogue", "examples:es": "qué se ofrece"}
    assert root.submit(page_of("school.course.delete"), edit).status_code == 302
    examples = ({"en": "what is on offer", "es": "qué se ofrece"}, "the catalogue")
    assert current_catalog().resolvers["school.course.delete"].examples == examples
    assert "1 resolver needs reindexing" in root.get(RESOLVERS).text
    assert listed(root, f"{RESOLVERS}?index=stale") == listed(root, f"{RESOLVERS}?q=ofrece") == ["school.course.delete"]
    assert generate(select_admins(everything=True)).kept == {"school.course.delete": ["examples"]}
    assert not [name for name in current_catalog().resolvers if "usher_" in name]

    editor = staff("change_intentresolver")
    assert "Reindex resolvers" not in editor.get(RESOLVERS).text
    assert editor.post(f"{RESOLVERS}reindex/").status_code == 403
    assert root.get(f"{RESOLVERS}reindex/").status_code == 405
    assert stale_resolvers()
    action = {"action": "reindex_resolvers", "_selected_action": IntentResolver.objects.first().pk}
    assert "3 embedded" in root.post(RESOLVERS, action, follow=True).text
    assert not stale_resolvers()
    assert root.post(f"{RESOLVERS}reindex/", {"next": "//elsewhere.example/"}).url == "../"


def test_a_resolver_is_validated_with_its_parameters(staff):
    author, add = staff("add_intentresolver"), f"{RESOLVERS}add/"
    resolver = {"name": "help", "title:en": "Help", "program": "url", "object_name": "/help/{topic}", "is_open": "on"}
    topic = {"name": "topic", "parameter_type": "object_parameter", "data_type": "character", "required": "on"}
    row = {f"parameters-0-{name}": value for name, value in {**topic, "operators": "equals"}.items()}
    whole = resolver | row | {"parameters-TOTAL_FORMS": 1}
    for changes, field, message in [
        (resolver, "object_name", "Nothing fills {topic}"),
        (whole | {"program": "os.system"}, "program", "Unknown program"),
        (whole | {"title:en": " "}, "title", "required"),
        (whole | {"permission": "school.view_course"}, "is_open", "Untick"),
        (whole | {"is_open": "", "permission": "no.such"}, "permission", "Unknown permission"),
        (whole | {"parameters-0-unit": "smoot"}, "parameters-0-unit", "Unknown unit"),
        (whole | {"parameters-0-operators": []}, "parameters-0-operators", "required"),
        (whole | {"constants": "x" * 300 + " = 1"}, "constants", "at most 255"),
    ]:
        errors = author.refusal(add, changes)
        assert list(errors) == [field]
        assert message in errors[field]
    assert not IntentResolver.objects.filter(name="help").exists()

    assert author.submit(add, whole | {"constants": "size = 10"}).status_code == 302
    stored = current_catalog().resolvers["help"]
    assert (stored.constants, stored.security.access, stored.parameters[0].name) == (
        {"size": 10},
        "authenticated",
        "topic",
    )
    editor = staff("change_intentresolver")
    assert "Nothing fills" in editor.refusal(page_of("help"), {"parameters-0-DELETE": "on"})["object_name"]


def test_parameters_are_paged_to_stay_within_the_limit_on_inputs(root, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 200
    resolver = IntentResolver.objects.get(name="school.course.list")
    Parameter.objects.bulk_create(
        Parameter(
            resolver=resolver, name=f"p{n}", parameter_type="filter", field_path="name", operators=Operator.values
        )
        for n in range(20)
    )
    second_page = f"{page_of(resolver.name)}?p=2"
    # Django 6.1 finds the duplicate itself.
    refusal = str(root.refusal(second_page, {"parameters-0-name": "p19"}))
    assert "given twice" in refusal or "already exists" in refusal
    assert root.submit(second_page, {"parameters-0-name": "renamed"}).status_code == 302
    assert resolver.parameters.filter(name="renamed").exists()


def test_a_realm_with_ten_thousand_values_is_paged_and_searched(root):
    realm = Realm.objects.create(name="dom:part")
    KnownValue.objects.bulk_create(KnownValue(realm=realm, value=n, description=f"Part {n}") for n in range(10_000))
    page = f"{REALMS}{realm.pk}/change/"
    with CaptureQueriesContext(connection) as queries:
        assert "9951–10000 of 10000" in root.get(f"{page}?p=200").text
    assert len(queries) < 20
    found = f"{page}?q=part+7777"
    assert "given twice" in root.refusal(found, {"known_values-0-value": "3"})["__all__"]
    assert root.submit(found, {"known_values-0-synonyms:en": "sprocket\ncog"}).status_code == 302
    assert (realm.known_values.get(value=7777).synonyms, realm.known_values.count()) == (["sprocket", "cog"], 10_000)
    assert listed(root, f"{REALMS}?q=sprocket") == ["dom:part"]


def test_a_realm_is_validated(root):
    add, realm = f"{REALMS}add/", {"name": "att:person", "model": "auth.user"}
    value = {"known_values-TOTAL_FORMS": 1, "known_values-0-value": "false", "known_values-0-description:es": "No"}
    assert "secret" in root.refusal(add, realm | {"description_fields": "password"})["description_fields"]
    assert "No mapper" in root.refusal(add, realm | {"description_mapper": "absent"})["description_mapper"]
    assert "dom:school.course.level" in root.refusal(add, {"name": "dom:school.Course.Level"})["name"]
    assert "not both" in root.refusal(add, realm | value)["__all__"]
    assert root.submit(add, {"name": "dom:flag"} | value).status_code == 302
    (known,) = store.realm_spec(Realm.objects.get(name="dom:flag")).known_values
    assert known.value is False
    assert known.description == {"es": "No"}


def test_a_viewer_sees_words_and_cannot_save(staff):
    viewer = staff("view_intentresolver", "view_realm")
    domain = f"{REALMS}{Realm.objects.filter(name__startswith='dom:')[0].pk}/change/"
    assert "Courses / Cursos" in viewer.get(page_of("school.course.list")).text
    for page in (page_of("school.course.list"), domain):
        assert "{&quot;en" not in viewer.get(page).text
        assert viewer.post(page, {}).status_code == 403
    assert staff().get(domain).status_code == 403


def test_a_profile_takes_over_at_the_next_reindex(root):
    add, profile = f"{PROFILES}add/", {"name": "other", "is_active": "on", "provider": "folder", "model": "/absent"}
    assert list(root.refusal(add, profile | {"provider": "absent"})) == ["provider"]
    assert list(root.refusal(add, profile | {"sure_threshold": -1})) == ["sure_threshold"]
    assert root.submit(add, profile).status_code == 302
    assert "Another profile is active" in root.refusal(add, profile | {"name": "third"})["__all__"]
    assert SearchProfile.objects.count() == 1
    page = root.post(f"{RESOLVERS}reindex/", {"next": PROFILES}, follow=True).text
    assert "could not be downloaded or loaded" in page
    assert "/absent takes over at the next reindex" in page


def test_the_admin_loads_on_a_host_with_no_templates_or_routes():
    script = (
        "import django; from django.conf import settings; from tests import settings as host;"
        "settings.configure(INSTALLED_APPS=host.INSTALLED_APPS[:-len(host.HOST_APPS)], DATABASES=host.DATABASES);"
        "django.setup(); from django.contrib import admin; from intents.models import IntentResolver;"
        "assert admin.site.is_registered(IntentResolver); assert not admin.site.check(None)"
    )
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([sys.executable, "-c", script], check=True, env=environment)
