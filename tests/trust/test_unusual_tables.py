"""Keys, collations, querysets and hooks that a stock admin takes in its stride."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.db import connection
from django.utils import translation
from guardian.conf import settings as guardian_settings
from guardian.shortcuts import assign_perm

from realms.lookup import indexes
from realms.lookup.search import map_description
from realms.lookup.tables import Table
from realms.specs import RealmSpec
from security.caller import Caller
from security.permissions.rows import Rows, intersect
from tests.trust.hosts import DONORS, found, schema_of, serve, staff
from tests.trust.models import Donor, Leaflet, Patron, Printer


def test_an_address_as_a_key_and_a_nondeterministic_collation(settings):
    with connection.cursor() as cursor:
        cursor.execute("""
            CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
            ALTER TABLE trust_printer ALTER name TYPE varchar(60) COLLATE caseless
        """)
    Printer.objects.create(address="192.0.2.1", name="Lobby Laser")
    serve(settings, {Printer: {}})
    user, printers = staff("view_printer"), "trust.printer.list"

    for is_indexed in (False, True):
        schema = schema_of(user)
        assert found(schema, "lobby", printers) == found(schema, "lobby lazer", printers) == ["192.0.2.1"], is_indexed
        assert found(schema, "laser", printers, "name") == ["Lobby Laser"], is_indexed
        with connection.cursor() as cursor:
            for index in () if is_indexed else indexes.indexes_for(Printer, ("name",)):
                cursor.execute(index.definition("default").replace("CONCURRENTLY", ""))


def test_hooks_of_older_and_other_kinds(settings):
    options = {
        "list_display": ["code", "city"],
        "lookup_allowed": lambda self, lookup, value: True,
        "search_fields": ["_djangoql"],  # What djangoql sets to show its own box.
    }
    serve(settings, {Donor: options})
    schema = schema_of(staff("view_donor"))
    assert "city" in schema.fields(DONORS)
    assert not schema.entities[DONORS].is_searchable


def test_translated_models(settings):
    leaflet = Leaflet.objects.create(title="Winter", title_es="Invierno")
    leaflet.translations.create(language_code="en", name="Blankets")
    leaflet.translations.create(language_code="es", name="Mantas")
    serve(settings, {Leaflet: {}})
    user, leaflets = staff("view_leaflet"), "trust.leaflet.list"

    for language, title, name in [("en", "Winter", "Blankets"), ("es", "Invierno", "Mantas")]:
        with translation.override(language):
            schema = schema_of(user)
            assert found(schema, title, leaflets) == found(schema, name, leaflets) == [leaflet.pk]
            assert found(schema, title, leaflets, "title") == [title]


def own_content_type(model):
    return ContentType.objects.get_for_model(model, for_concrete_model=False)


def test_a_grant_on_a_proxy_that_guardian_keeps_apart(monkeypatch):
    monkeypatch.setattr(guardian_settings, "GET_CONTENT_TYPE", f"{__name__}.own_content_type")
    granted, other = (Patron.objects.create(code=code) for code in "AB")
    user = staff()
    assign_perm("trust.view_patron", user, granted)
    caller = Caller.for_user(user)

    assert list(caller.narrow(Patron.objects.all(), "trust.view_patron")) == [granted]
    assert [caller.holds_on("trust.view_patron", row) for row in (granted, other)] == [True, False]
    assert not caller.narrow(Donor.objects.all(), "trust.view_donor")


@pytest.mark.parametrize(
    "choose",
    [lambda rows: rows.order_by("-income")[:1], lambda rows: rows.order_by("city", "-income").distinct("city")],
)
def test_rows_that_are_chosen_by_their_order(choose):
    poor, rich, _middling = (Donor.objects.create(code="Opal", city="Oslo", income=income) for income in (1, 9, 5))
    rows = Rows(choose(Donor.objects.all()))

    assert list(intersect(Donor.objects.all(), choose(Donor.objects.all()))) == [rich]
    assert (rows.sample(), rows.get(rich.pk), rows.get(poor.pk)) == (rich, rich, None)
    table = Table(RealmSpec(name="donors", model="trust.donor"), rows, "", "")
    assert [match.value for match in map_description(table, "Opal")] == [rich.pk]


def test_forbidden_namesakes_do_not_crowd_out_a_permitted_row():
    Donor.objects.bulk_create(Donor(code="Opal", is_sealed=number != 200) for number in range(400))
    permitted = Donor.objects.get(is_sealed=False)
    rows = Rows(Donor.objects.all(), lambda donor: not donor.is_sealed)

    table = Table(RealmSpec(name="donors", model="trust.donor"), rows, "", "")
    assert [match.value for match in map_description(table, "Opal")] == [permitted.pk]
    assert rows.sample() == permitted
