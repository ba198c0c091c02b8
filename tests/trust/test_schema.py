"""What a caller's schema holds of admins that print, mask and hide."""

import pickle

import pytest
from django import forms
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission, User
from django.utils.html import format_html

from intents.metadata.generation.choice import select_admins
from intents.metadata.generation.run import generate
from intents.models import IntentResolver, Parameter
from intents.query.schema import Kind, Source
from realms.models import Realm
from security.permissions import visibility
from tests.trust.hosts import DONORS, found, readable, schema_of, serve, staff
from tests.trust.models import Donor, Gift, Sponsor, Witness

SPONSORS = "trust.sponsor.list"


@pytest.fixture
def zelda():
    gertrude = Sponsor.objects.create(name="Gertrude Vane", email="gv@hush.example")
    Donor.objects.create(code="Quartz", city="Oslo", motto="Onward", is_sealed=True)
    return Donor.objects.create(
        code="Jasper", first_name="Zelda", iban="NO93 8601 0130", city="Lima", motto="Upward", sponsor=gertrude
    )


def column(function, ordering=None, description="column"):
    return admin.display(ordering=ordering, description=description)(lambda self, donor: function(donor))


def test_a_method_column_makes_a_field_readable_only_if_it_prints_it_whole(settings, zelda):
    columns = {
        "account": column(lambda donor: f"**** {donor.iban[-4:]}", "iban"),
        "band": column(lambda donor: "large" if donor.income > 10 else "small", "income"),
        "saying": column(lambda donor: "-" if donor.is_sealed is True else donor.motto, "motto"),
        "initial": column(lambda donor: f"{donor.first_name:.1}"),
        "town": column(lambda donor: format_html('<a href="{}">{}</a>', donor.pk, donor.city), "city", "Town"),
        "link": column(lambda donor: format_html('<a href="{}">Visit</a>', donor.employer)),
    }
    site = serve(settings, {Donor: {"list_display": list(columns), "fields": ["code"], **columns}})
    user = staff("view_donor")
    schema = schema_of(user)

    assert readable(schema) == {"code", "city"}
    assert set(schema.fields(DONORS)) == {"code", "city", "iban", "income", "motto"}, "the masked ones sort"
    assert "Town" in schema.fields(DONORS)["city"].names
    assert found(schema, "Lima", field="city") == ["Lima"]
    assert found(schema, "0130", field="iban") == found(schema, "Zelda") == []
    assert schema.containing(DONORS, "0130") == []

    site.get_model_admin(Donor).intent_readable = ["iban"]
    assert found(schema_of(user), "0130", field="iban") == [zelda.iban]


def test_without_the_list_of_users_one_is_found_by_the_username_that_is_shown(settings):
    serve(settings, {LogEntry: {"list_display": ["user"]}, Donor: {}})
    generate(select_admins(["admin"]))
    priya = User.objects.create(username="priya", last_name="Nair")
    LogEntry.objects.create(user=priya, action_flag=1)
    clerk = staff()
    clerk.user_permissions.add(Permission.objects.get(codename="view_logentry"))
    schema = schema_of(clerk)

    assert found(schema, "priya", "admin.logentry.list", "user") == [priya.pk]
    assert found(schema, "Nair", "admin.logentry.list", "user") == []


def test_what_a_form_does_not_print_is_not_readable(settings, zelda):
    class Form(forms.ModelForm):
        motto = forms.CharField(widget=forms.PasswordInput)

        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            self.initial["code"] = "****"

    def get_fields(self, request, obj=None):
        return ["code", "motto", "city", *([] if obj else ["iban"]), *(["income"] if request.user.is_superuser else [])]

    options = {"list_display": ["id"], "form": Form, "get_fields": get_fields, "search_fields": ["employer"]}
    serve(settings, {Donor: options, Witness: {}})
    schema = schema_of(staff("add_donor", "change_donor"))

    assert readable(schema) == {"id", "city", "code"}, "the page's title prints the code"
    assert schema.writable(DONORS) == ["code", "city"]
    assert set(schema.entities) == {DONORS}
    assert schema.entities[DONORS].is_searchable


def test_a_field_that_only_some_pages_print(settings, zelda, monkeypatch):
    def get_fields(self, request, obj=None):
        return ["code", "city"] if obj and obj.is_sealed else ["code", "city", "motto"]

    def has_view_permission(self, request, obj=None):
        return obj is None or obj.city != "Bern"

    hidden = Donor.objects.create(code="Topaz", city="Bern", motto="Inward")
    options = {"list_display": ["id"], "get_fields": get_fields, "has_view_permission": has_view_permission}
    serve(settings, {Donor: options})
    user = staff()
    schema = schema_of(user)

    assert schema.rows(DONORS).count() == 3
    assert schema.readable_rows(DONORS, "id") is None
    assert {donor.code for donor in schema.readable_rows(DONORS, "city")} == {"Quartz", "Jasper"}
    assert list(schema.readable_rows(DONORS, "motto")) == [zelda]
    assert [found(schema, word, field="motto") for word in ("Upward", "Onward", "Inward")] == [["Upward"], [], []]
    assert (found(schema, "Jasper"), found(schema, "Topaz")) == ([zelda.pk], [])
    assert schema.name_of(Source(DONORS), hidden) == "donor"

    monkeypatch.setattr(visibility, "MOST_ROWS_ASKED", 2)
    assert readable(schema_of(user)) == {"id"}


def test_a_relation_that_a_widget_relabels_is_not_followed(settings, zelda):
    def formfield_for_foreignkey(self, db_field, request, **kwargs):
        field = db_field.formfield(**kwargs)
        field.label_from_instance = lambda sponsor: "Sponsor #1"
        return field

    serve(settings, {Donor: {"formfield_for_foreignkey": formfield_for_foreignkey}, Sponsor: {}})
    schema = schema_of(staff("change_donor", "view_sponsor"))

    assert schema.fields(DONORS)["sponsor"].target == ""
    assert "donor" not in schema.fields(SPONSORS)
    assert found(schema, "Gertrude", field="sponsor") == []
    assert found(schema, "sponsor 1", field="sponsor") == [zelda.sponsor_id]
    assert schema.name_of(Source(DONORS, "sponsor"), zelda.sponsor) == "Sponsor #1"


def test_a_forms_hooks_are_asked_again_for_each_user(settings, zelda):
    def get_readonly_fields(self, request, obj=None):
        return ["is_sealed", "iban"] if request.user.has_perm("trust.delete_donor") else ["is_sealed"]

    def formfield_for_foreignkey(self, db_field, request, **kwargs):
        return db_field.formfield(**kwargs) if request.user.has_perm("trust.add_donor") else None

    hooks = {"get_readonly_fields": get_readonly_fields, "formfield_for_foreignkey": formfield_for_foreignkey}
    serve(settings, {Donor: {"exclude": ["iban"], **hooks}})
    for codenames, expected in [(["add_donor"], {"sponsor"}), ([], set()), (["delete_donor"], {"iban"})] * 2:
        assert readable(schema_of(staff("change_donor", *codenames))) & {"iban", "sponsor"} == expected


def test_related_rows_are_found_only_by_what_she_sees_of_them(settings, zelda):
    Sponsor.objects.create(name="Hilda Unused")
    witness = Witness.objects.create(first_name="Ruth", last_name="Calloway")
    admins = {Donor: {"list_filter": ["sponsor__email"]}, Sponsor: {"search_fields": ["name", "email"]}}
    serve(settings, {**admins, Witness: {"fields": ["first_name"]}})
    narrow, wide = schema_of(staff("view_donor", "view_witness")), schema_of(staff("view_donor", "view_sponsor"))

    def sponsors(schema):
        return [bool(found(schema, text, field="sponsor")) for text in ("Gertrude", "gv@hush.example", "Hilda")]

    assert (sponsors(narrow), sponsors(wide)) == ([True, False, False], [True, True, True])
    assert (narrow.fields(DONORS)["sponsor"].target, wide.fields(DONORS)["sponsor"].target) == ("", SPONSORS)
    assert wide.fields(SPONSORS)["donor"].is_reverse
    by_sidebar = narrow.fields(DONORS)["sponsor.email"]
    assert (by_sidebar.lookup, by_sidebar.is_filter, by_sidebar.is_readable) == ("sponsor__email", True, False)
    assert "sponsor.email" not in wide.fields(DONORS)
    assert [found(narrow, name, "trust.witness.list") for name in ("Ruth", "Calloway")] == [[witness.pk], []]


def test_an_inline_is_visible_through_the_pages_of_its_parents(settings, zelda):
    class Gifts(admin.TabularInline):
        model, fields = Gift, ["purpose"]

    def get_queryset(self, request):
        is_page = request.resolver_match.url_name == "trust_donor_change"
        return Donor.objects.filter(is_sealed=False) if is_page else Donor.objects.all()

    for donor in Donor.objects.all():
        Gift.objects.create(donor=donor, purpose=f"{donor.city} roof", memo="Quietly")
    serve(settings, {Donor: {"inlines": [Gifts], "get_queryset": get_queryset}})
    user, gifts = staff("view_donor", "view_gift"), f"{DONORS}/gift"
    schema = schema_of(user)

    assert (schema.entities[gifts].parent, schema.fields(DONORS)["gift"].target) == ("donor", gifts)
    assert readable(schema, gifts) == {"donor", "purpose"}
    assert [gift.purpose for gift in schema.rows(gifts)] == ["Lima roof"]
    assert set(schema_of(staff("view_donor")).entities) == {DONORS}
    Parameter.objects.filter(resolver__name=DONORS, name="gift").delete()
    assert set(schema_of(user).entities) == {DONORS}


def test_an_operators_edits_bind_the_schema(settings, zelda):
    serve(settings, {Donor: {"list_display": ["code", "city"]}})
    user, stored = staff("view_donor"), Parameter.objects.filter(resolver__name=DONORS)
    first = schema_of(user).fields(DONORS)
    assert schema_of(user).fields(DONORS)["income"] is first["income"]
    assert pickle.loads(pickle.dumps(first))["income"].kind is Kind.NUMBER

    stored.filter(name="income").update(label="earnings", synonyms=["wage"], unit="money")
    stored.filter(name__in=["iban", "city"]).delete()
    Realm.objects.filter(name="att:trust.donor").update(feedback="extracted_description")
    schema = schema_of(user)
    income = schema.fields(DONORS)["income"]
    assert (income.label, income.names[:2], income.unit) == ("earnings", ("earnings", "wage"), "money")
    assert set(first) - set(schema.fields(DONORS)) == {"iban", "city"}
    assert schema.realm(Source(DONORS, "code")).is_protected
    assert schema.name_of(Source(DONORS), zelda) == "donor"

    # The released version stored no parameter for a field of the form alone, so only a column's was deleted.
    IntentResolver.objects.filter(name=DONORS).update(constants={})
    assert set(first) - set(schema_of(user).fields(DONORS)) == {"city"}

    IntentResolver.objects.filter(name="trust.donor.display").update(permission="trust.change_donor")
    assert readable(schema_of(user)) == {"code"}
