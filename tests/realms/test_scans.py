import re

from django.db import connection
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis import strategies as st

from realms.lookup.candidates import fetch
from realms.lookup.scans import MOST_ROWS
from realms.lookup.sources import Wanted, ends, near
from realms.lookup.tables import Table
from realms.specs import RealmSpec
from security.permissions.rows import Rows
from tests.shop.models import Customer


def test_tables_that_share_a_queryset_are_read_once_and_each_gets_its_own_rows(db):
    paris = Customer.objects.create(first_name="Paris", last_name="Hale", city="Oslo")
    Customer.objects.bulk_create(Customer(first_name="Ann", last_name="Parisot", city="Paris") for _twin in range(2))
    rows = Rows(Customer.objects.all())
    tables = [
        Table(RealmSpec(name="att:test", model="shop.customer", **realm), rows, "", "")
        for realm in ({"description_fields": ["first_name", "last_name"]}, {"value_field": "city"})
    ]
    expected = [[(str(paris.pk), ("Paris", "Hale"))], [("Paris", ("Paris",))]]
    with CaptureQueriesContext(connection) as captured:
        assert list(fetch(tables, Wanted(["paris"])).values()) == expected
    assert sum(query["sql"].count('FROM "shop_customer"') for query in captured) == 1

    # These only contain the word, and fill the scan.
    Customer.objects.bulk_create(Customer(first_name="Al", last_name="Comparison") for _twin in range(MOST_ROWS))
    Customer.objects.filter(pk=paris.pk).update(last_name="Hale")  # PostgreSQL now reads it last.
    assert list(fetch(tables, Wanted(["paris"])).values()) == expected


@given(st.integers(4, 12), st.data())
def test_whatever_is_near_a_word_has_one_of_its_ends(length, data):
    word = "abcdefghijkl"[:length]
    slip = data.draw(st.from_regex(re.compile(near(word)), fullmatch=True))
    assert any(end in slip for end in ends(word))
