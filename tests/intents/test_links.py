"""A query's link, opened as a user would, and read back as the query of the page that she is on."""

import os
from dataclasses import replace
from datetime import date
from decimal import Decimal
from html import unescape
from random import Random
from urllib.parse import parse_qs, urlsplit

import pytest
from django.contrib import admin
from django.test import Client, RequestFactory
from django.urls import resolve

from benchmarks.training.capture import capture
from intents.enums import Operator
from intents.models import IntentResolver
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.programs.list_links import list_url
from intents.programs.page_query import query_at
from intents.query.checking import check
from intents.query.compiling import matching
from intents.query.serialization import encode
from intents.query.tree import (
    And,
    Bound,
    Column,
    Compare,
    Measure,
    Not,
    Open,
    Or,
    Page,
    PageFilter,
    Query,
    Related,
    Search,
    Sort,
    Value,
    all_of,
    conjuncts,
)
from realms.models import Realm
from tests.intents.query.random_queries import Maker
from tests.shop.admin import CustomerAdmin, stock
from tests.shop.asking import ask_for, caller, everything_in, listed, page, visit, where
from tests.shop.models import Courier, Customer, Order, Product
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")

ORDERS, CUSTOMERS, PRODUCTS = "shop.order.list", "shop.customer.list", "shop.product.list"
ROUNDS = int(os.environ.get("LINK_ROUNDS", "4"))
MARCH_1, MARCH_2 = date(2025, 3, 1), date(2025, 3, 2)
EITHER = Or((where("quantity", 2, op="less"), where("status", "returned")))

# What the clerk should see, and whether a stock URL says it. Oswald and his order N104 are hidden from her.
CASES = [
    (ORDERS, where("status", "open"), "N101 N103", True),
    (ORDERS, Not(where("status", "open")), "N100 N102", True),
    (ORDERS, where("is_locked", True), "N100", True),
    (ORDERS, where("placed_at", "2 March 2025"), "N102", True),
    (ORDERS, where("placed_at", MARCH_1, MARCH_2, op="between"), "N100 N101 N102", True),
    (ORDERS, where("due_on", "April 2025"), "N100 N101 N103", True),
    (ORDERS, where("quantity", "three", "10", op="between"), "N101 N102", True),
    (ORDERS, where("courier", "SWP"), "N100 N103", True),
    (ORDERS, where("customer__city", "Porto"), "N102", True),
    (ORDERS, where("size", "bulk"), "N101 N103", True),
    (PRODUCTS, Compare("name", Operator.CONTAINS, (Value("co"),), "start"), "Copper", True),
    (PRODUCTS, Search("bulb"), "Brass", True),
    (ORDERS, EITHER, "N100 N102", False),
    (ORDERS, where("courier", "SWP", op="not_equals"), "N101 N102", False),
    (ORDERS, where("size", "bulk", op="not_equals"), "N100 N102", False),
    (ORDERS, where("quantity", Decimal("2.5"), op="less"), "N100", False),
    (ORDERS, where("product__price", 50, op="greater"), "N101", False),
    (PRODUCTS, And((where("tags", "fragile"), where("tags", "clearance"))), "Brass", False),
    (PRODUCTS, where("order__quantity", 1), "Brass", False),
    (PRODUCTS, Not(Related("order")), "Pine", False),
    (CUSTOMERS, Related("order", None, Bound(Measure(), Operator.GREATER, (Value(said="one"),))), "Ada", False),
]


@pytest.fixture
def middleware(shop, settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "assistant.middleware.CommandBarMiddleware"]
    visit("boss", "/stock/login/")  # A request starts it.


def names(rows):
    return " ".join(str(row).split()[0] for row in rows)


def keys(rows):
    return sorted(row.pk for row in rows)


def on(url, user="clerk", **context):
    return Inquiry.open(caller(user), "", Context.parse(url=url, **context))


@pytest.mark.usefixtures("middleware")
def test_a_link_shows_exactly_its_rows_and_reads_back_as_a_query_for_them():
    for subject, condition, expected, is_stock in CASES:
        answer = ask_for("clerk", Query(subject, condition))
        assert (names(listed(answer)), "_query=" not in answer.url) == (expected, is_stock), condition
        assert names(answer.inquiry.program(answer.intent).rows_at(answer.url)) == expected, "the chat counts these"
        here = on(answer.url)
        assert not any(isinstance(part, PageFilter) for part in conjuncts(here.previous.where)), answer.url
        rows = matching(here.schema, subject, here.previous.where, here.context.time_zone)
        assert names(sorted(rows, key=str)) == expected, answer.url


def test_the_sidebar_marks_a_related_row_and_a_click_on_another_replaces_it():
    def choices(condition):
        changelist = page(ask_for("boss", Query(ORDERS, condition))).context["cl"]
        (couriers,) = [spec for spec in changelist.filter_specs if spec.title == "courier"]
        return {str(choice["display"]): choice for choice in couriers.choices(changelist)}

    offered = choices(where("courier", "SWP"))
    assert [name for name, choice in offered.items() if choice["selected"]] == ["Swift Parcels"]
    clicked = visit("boss", ask_for("boss", Query(ORDERS)).url + offered["Tortoise Freight"]["query_string"])
    assert keys(clicked.context["cl"].result_list) == keys(Order.objects.filter(courier__name="Tortoise Freight")) != []
    assert [name for name, choice in choices(where("courier", op="empty")).items() if choice["selected"]] == ["-"]


def test_without_the_middleware_only_a_mixin_takes_the_rest_and_a_stock_list_reports_it():
    for subject, condition, expected, _is_stock in (case for case in CASES if not case[-1]):
        answer = ask_for("clerk", Query(subject, condition))
        shown = names(listed(replace(answer, unresolved=())))
        assert len(answer.unresolved) == 1, condition
        assert set(shown.split()) >= set(expected.split()), condition
    assert names(listed(ask_for("clerk", Query(f"office:{ORDERS}", Not(where("is_gift", True)))))) == "N101 N102 N103"
    mixed = ask_for("clerk", Query(f"office:{ORDERS}", EITHER))
    assert names(listed(mixed)) == "N100 N102"
    assert "Only where quantity is less than 2 or status is Returned." in visit("clerk", mixed.url).text
    here = on("")
    assert list_url(here.schema, mixed.query, here.context) == mixed.url
    assert list_url(here.schema, Query(ORDERS, mixed.query.where), here.context) is None


@pytest.mark.usefixtures("middleware")
def test_the_page_says_its_condition_and_its_own_controls_keep_it():
    query = Query(ORDERS, And((EITHER, where("is_paid", True))), order=(Sort(Column("status")),), limit=1)
    answer = ask_for("clerk", query)
    response = visit("clerk", answer.url)
    change_list, path = response.context["cl"], urlsplit(answer.url).path

    def follow(link):
        return names(visit("clerk", path + link).context["cl"].result_list)

    assert names(change_list.result_list) == "N102"
    assert follow(change_list.get_query_string({"p": 2})) == "N100"
    assert follow(change_list.get_query_string({"o": "1"})) == "N100"
    assert follow(change_list.get_query_string({"status__exact": "open"})) == ""
    notice = "Only where quantity is less than 2 or status is Returned. Sorted by status. "
    assert f'{notice}<a href="?_per_page=1&is_paid__exact=1">Clear</a>' in unescape(response.text)
    assert on(answer.url).previous.order == query.order
    assert [(a.slot.name, a.public_value, a.feedback) for a in answer.arguments] == [
        ("_condition", None, "quantity is less than 2 or status is Returned"),
        ("is_paid", True, "yes"),
        ("_order", ["status"], "status"),
        ("_rows", 1, "1"),
    ]

    client = Client()
    client.force_login(caller("boss").user)
    chosen = {"action": "delete_selected", "select_across": 1, "_selected_action": Order.objects.first().pk}
    assert names(client.post(answer.url, chosen).context["queryset"]) == "N102 N100"
    assert "Only where" not in client.get("/stock/").text


@pytest.mark.usefixtures("middleware")
def test_a_link_is_checked_against_whoever_opens_it():
    hidden = ask_for("boss", Query(ORDERS, Or((where("customer", "Oswald"), where("quantity", 3)))))
    by_price = ask_for("boss", Query(ORDERS, where("product__price", 50, op="greater")))
    assert (names(listed(hidden)), names(listed(by_price))) == ("N102 N104", "N101 N104")
    assert names(visit("clerk", by_price.url).context["cl"].queryset) == "N101"

    secret = encode(Query(CUSTOMERS, where("api_token", Value("hush-1"))))
    for user, url in [
        ("clerk", hidden.url),
        (user_with("packer", "view_order"), by_price.url),
        ("boss", f"/stock/shop/customer/?_query={secret}"),
        ("boss", by_price.url.replace("/order/", "/product/")),
        ("boss", by_price.url[:-9]),
    ]:
        response = visit(user, url)
        assert (response.status_code, list(response.context["cl"].queryset)) == (200, []), url
        assert "The condition in this link cannot be applied." in response.text
        assert user == "boss" or "Oswald" not in str(response.context["messages"][0])


@pytest.mark.usefixtures("middleware")
def test_a_stock_lookup_is_not_used_where_it_would_read_a_hidden_row(monkeypatch):
    monkeypatch.delattr("tests.shop.admin.OrderAdmin.get_queryset")
    answer = ask_for("clerk", Query(ORDERS, where("customer__city", Value("o"), op="contains")))
    assert names(listed(answer)) == "N100 N101 N102 N103", "and not the order from Tromsø"


@pytest.mark.usefixtures("middleware")
def test_a_protected_value_is_in_no_link():
    Realm.objects.filter(name="att:shop.customer.city").update(feedback="extracted_description")
    for condition, expected in [(where("city", "lisbon"), "Ada Mina"), (Not(where("city", "lisbon")), "José Mina")]:
        answer = ask_for("clerk", Query(CUSTOMERS, Or((condition, where("first_name", op="empty")))))
        carried = on(answer.url).previous
        assert names(listed(answer)) == expected
        assert "Lisbon" not in everything_in(answer) + repr(carried)


@pytest.mark.usefixtures("middleware")
def test_a_carried_day_keeps_the_time_zone_that_it_was_said_in():
    query = Query(ORDERS, Or((where("placed_at", MARCH_2), where("quantity", 12))))
    url = ask_for("clerk", query, time_zone="Asia/Tokyo").url
    assert names(visit("clerk", url).context["cl"].queryset) == "N101 N102 N103"
    assert "time zone is unknown" in visit("clerk", url.replace("Tokyo", "Nowhere")).text


@pytest.mark.usefixtures("middleware")
def test_a_value_that_a_hosts_field_refuses_is_not_put_in_a_stock_lookup(monkeypatch):
    colour = Product._meta.get_field("colour")
    monkeypatch.setitem(vars(colour), "get_prep_value", lambda text: text or None)
    answer = ask_for("clerk", Query(PRODUCTS, where("colour", op="not_empty")))
    assert "colour__gt" not in answer.url
    assert visit("clerk", answer.url).status_code == 200


def test_a_lists_constants_always_apply():
    IntentResolver.objects.filter(name=ORDERS).update(constants={"status": "open"})
    assert names(listed(ask_for("clerk", Query(ORDERS, where("quantity", 11, op="less"))))) == "N101"


def test_the_page_is_read_as_it_would_be_said():
    ada = Customer.objects.get(first_name="Ada")
    day = "placed_at__gte=2025-03-02+00:00:00%2B09:00&placed_at__lt=2025-03-03+00:00:00%2B09:00"
    for query_string, expected in {
        "placed_at__year=2025&placed_at__month=2&p=2": where(
            "placed_at", date(2025, 2, 1), date(2025, 2, 28), op="between"
        ),
        day: where("placed_at", MARCH_2),
        f"customer__id__exact={ada.pk}": where("customer", ada.pk),
        "is_gift__isnull=True": where("is_gift", op="empty"),
        "_not_status=open": where("status", Value("open"), op="not_equals"),
        "quantity__gte=x": PageFilter("quantity__gte", ("x",)),
        "placed_at__year=0": PageFilter("placed_at__year", ("0",)),
        "size=vast": PageFilter("size", ("vast",)),
        "_query=junk&_per_page=x": None,
    }.items():
        assert on(f"/stock/shop/order/?{query_string}", time_zone="Asia/Tokyo").previous == Query(ORDERS, expected)
    sorted_by = (Sort(Column("weight"), is_descending=True), Sort(Column("name"), is_descending=True))
    assert on("/stock/shop/product/?o=5.-1&q=rug").previous == Query(PRODUCTS, Search("rug"), order=sorted_by)
    assert on(f"/stock/shop/customer/{ada.pk}/change/").previous is None


def test_a_hidden_rows_code_in_the_page_reads_as_a_missing_ones_does(monkeypatch):
    Courier.objects.create(name="Hidden", code="HID")
    monkeypatch.setattr(stock.get_model_admin(Courier), "get_queryset", lambda _: Courier.objects.exclude(code="HID"))

    def read(code):
        return on(f"/stock/shop/order/?courier__code__exact={code}").previous.where

    assert read("SWP") == where("courier", Courier.objects.get(code="SWP").pk)
    for code in ("HID", "NIL"):
        assert read(code) == PageFilter("courier__code__exact", (code,))


def test_a_filter_that_is_not_understood_is_kept_by_a_follow_up():
    url = "/stock/shop/order/?placed_at__hour=23"
    answer = ask_for("clerk", Query(ORDERS, And((on(url).previous.where, where("status", "open")))), url=url)
    assert names(listed(answer)) == "N101"
    assert parse_qs(urlsplit(answer.url).query).keys() == {"placed_at__hour", "status__exact"}


@pytest.mark.usefixtures("middleware")
@pytest.mark.parametrize("user", ["clerk", "packer"])
def test_the_link_of_a_random_condition_shows_the_rows_that_pass_it(user):
    user_with("packer", "view_order", "view_product")
    here = on("", user)
    schema, zone = here.schema, here.context.time_zone
    maker = Maker(Random(user), capture(schema, schema.caller.request, with_changes=False))
    subjects = [name for name in (ORDERS, PRODUCTS, CUSTOMERS, f"office:{ORDERS}") if name in schema.entities]
    stock = 0
    for subject in subjects * ROUNDS:
        condition = all_of(maker.condition(subject, 0), maker.maybe(subject, 1))
        query = check(schema, Query(subject, condition))
        url = list_url(schema, query, here.context)
        request = RequestFactory().get(url)
        request.user = schema.caller.user
        response = resolve(request.path).func(request)
        assert response.status_code == 200, url
        again = matching(schema, subject, query_at(schema, Context(url=url)).where, zone)
        expected = keys(matching(schema, subject, query.where, zone))
        assert keys(response.context_data["cl"].queryset) == keys(again) == expected, (condition, url)
        stock += "__" in urlsplit(url).query.partition("_query")[0]
    assert stock, "some conditions must take the stock route"


@pytest.mark.usefixtures("middleware")
def test_an_inlines_rows_lead_to_their_parents(monkeypatch):
    monkeypatch.setattr(CustomerAdmin, "inlines", [type("Orders", (admin.TabularInline,), {"model": Order})])
    IntentResolver.objects.filter(object_name__endswith="shop.order").update(is_retired=True)
    IntentResolver.objects.filter(name=CUSTOMERS).update(constants={})
    query = Query(f"{CUSTOMERS}/order", where("status", "open"))
    assert names(listed(ask_for("clerk", query))) == "Ada Mina"
    one = ask_for("clerk", Query(query.subject, where("number", "N102"), purpose=Open(Page.VIEW)))
    assert str(page(one).context["original"]) == "José Quill"
