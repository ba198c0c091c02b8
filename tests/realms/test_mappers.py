"""The contract of every description mapper, generated or registered, and what the generated one adds."""

import pytest
from django.db import models

from realms import mappers
from realms.columns import describe, is_secret, naming_fields
from realms.domains import Domain
from realms.lookup.search import map_description
from realms.lookup.tables import Table
from realms.mappers import Match
from realms.specs import RealmSpec
from security.permissions.rows import Rows
from tests.shop.models import Courier, Customer, Login, Order, Product, Voucher

pytestmark = pytest.mark.django_db

MAPPERS = {
    "generated": {},
    "chosen columns": {"description_fields": ["name", "code"]},
    "registered": {"description_mapper": "courier_by_code_or_name"},
    "registered, ignoring her rows": {"description_mapper": "careless"},
}


@pytest.fixture
def lookups(monkeypatch):
    seen = []

    def careless(lookup):
        seen.append(lookup)
        return [Match(row.pk, row.name) for row in Courier.objects.filter(name__icontains=lookup.description)]

    monkeypatch.setitem(mappers._mappers, "careless", (Courier, careless))
    return seen


def found(queryset, words, allows=None, **realm):
    spec = RealmSpec(name="att:test", model=queryset.model._meta.label_lower, **realm)
    return {match.value for match in map_description(Table(spec, Rows(queryset, allows), "page", "field"), words)}


@pytest.mark.parametrize("realm", MAPPERS.values(), ids=MAPPERS)
def test_the_contract(realm, lookups):
    swift, north, south, hidden = (
        Courier.objects.create(name=name, code=f"C{number}").pk
        for number, name in enumerate(["Swift Parcels", "North Freight", "South Freight", "Secret Freight"])
    )
    hers = Courier.objects.exclude(pk=hidden)

    assert found(hers, "swift PARCELS", **realm) == {swift}
    assert found(hers, "freight", **realm) == {north, south}
    assert found(hers, "freight", lambda row: row.pk != north, **realm) == {south}
    assert found(hers.none(), "Swift Parcels", **realm) == set()
    for words in ["Zeppelin", "Secret Freight", "", "%", ".*", "'; DROP TABLE x; --", "\x00", "9" * 60]:
        assert found(hers, words, **realm) == set(), words
    added = Courier.objects.create(name="Zeppelin Air", code="ZEP")
    assert found(hers, "Zeppelin", **realm) == {added.pk}


def test_a_registered_mapper_is_told_who_asks(lookups):
    Courier.objects.create(name="Hidden", code="H")
    found(Courier.objects.exclude(code="H"), "Some Words", description_mapper="careless")

    assert [(x.description, x.rows.count(), x.resolver, x.parameter) for x in lookups] == [
        ("Some Words", 0, "page", "field")
    ]


def test_the_generated_mapper_reads_names_as_people_type_them():
    jose, ada = (
        Customer.objects.create(first_name=first, last_name=last, city="Évora", api_token="hush").pk
        for first, last in [("José", "O'Neill"), ("Adelaide", "O'Neill")]
    )
    everyone = Customer.objects.all()

    for words in ["José O'Neill", "jose o’neill", "O'Neill, José", "JOSE", str(jose)]:
        assert found(everyone, words) == {jose}, words
    assert found(everyone, "Adelade") == {ada}
    assert found(everyone, "Jsoe") == {jose}, "swapped letters, which trigrams miss"
    assert found(everyone, "oneill") == {jose, ada}
    assert found(everyone, "hush") == set()
    assert found(everyone, "evora", value_field="city") == {"Évora"}


def test_a_whole_name_beats_part_of_one():
    Product.objects.bulk_create([Product(sku="a", name="Rug"), Product(sku="b", name="Rug Beater")])
    assert found(Product.objects.all(), "rug") == {"a"}


def test_known_values_are_found_by_description_synonym_language_or_value():
    values = [{"value": "m", "description": {"en": "Matte", "es": "Mate"}, "synonyms": ["not shiny"]}, {"value": 2}]
    domain = Domain(RealmSpec(name="dom:Finish", known_values=values))

    for words in ["matte", "MATE", "not shiny", "m"]:
        assert domain.map_description(words) == (Match("m", "Matte"),)
    assert domain.map_description("2") == (Match(2, "2"),)
    assert domain.map_description("glossy") == ()


def test_what_counts_as_a_secret():
    def is_secret_at(path):
        field, (model, name) = models.CharField(), path.split(".")
        field.name, field.model = name, type(model, (), {})
        return is_secret(field)

    secrets = ["User.password", "App.api_key", "DeviceGrant.user_code", "CreditCard.number", "Order.card_number"]
    assert all(map(is_secret_at, secrets))
    assert not any(map(is_secret_at, ["Course.code", "Order.number", "Trip.passenger", "Post.keywords"]))


def test_no_secret_names_or_describes_a_row():
    assert naming_fields(Customer) == ("first_name", "last_name")
    assert describe(Voucher(label="Spring", token="hush")) == "Spring"
    assert describe(Login(key="hush")) == "login"
    assert describe(Order(number="N1", customer=Customer(first_name="A", last_name="B"))) == "N1 for A B"
