"""Sentences that need what the school lacks: stock admins, inlines, rival columns, or hundreds of lists."""

from datetime import date
from itertools import product
from unittest import mock

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.db.models import Q

from assistant.functions import declarations
from intents.index.build import reindex
from intents.models import IntentResolver
from tests.intents.sentences.asking import NOW, ask, keys, sentences, told, whole
from tests.shop.asking import visit
from tests.shop.models import Order, Product
from tests.trust.hosts import serve
from tests.trust.models import Donor, Gift, Invoice, Memo

COUNTRIES, TOWNS = ("USA", "Canada", "France"), ("Leeds", "York", "Bath")


@pytest.fixture(autouse=True)
def _middleware(settings):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "assistant.middleware.CommandBarMiddleware"]


class Gifts(admin.TabularInline):
    model = Gift


@pytest.fixture
def office(db, settings):
    User.objects.create(username="admin", is_staff=True, is_superuser=True)
    for number, (country, total, month) in enumerate(product(COUNTRIES, (10, 15, 20), (1, 2))):
        days = {"issued_on": date(2026, month, 5), "paid_on": date(2026, month + 1, 5)}
        Invoice.objects.create(number=f"F{number}", country=country, total=total, **days)
    for sender, recipient in product(TOWNS, TOWNS):
        Memo.objects.create(subject="Stocktaking", sender=sender, recipient=recipient)
    for code, purpose in [("D1", "Roof"), ("D2", "Organ")]:
        Gift.objects.create(donor=Donor.objects.create(code=code), purpose=purpose)
    with mock.patch.dict(declarations, clear=True):
        invoices = {"list_display": ["number", "total", "issued_on"], "date_hierarchy": "issued_on"}
        serve(settings, {Invoice: invoices, Memo: {}, Donor: {"inlines": [Gifts]}})
        reindex()
        yield


def check_page(text, expected, user="admin", **context):
    """Through the middleware, without which a stock admin refuses a link that carries its condition."""
    answer = whole(ask(text, user, **context))
    shown = visit(user, answer.url).context["cl"]
    assert expected.exists()
    if keys(shown.queryset) != keys(expected):
        pytest.fail(told(answer))
    return shown


@sentences(
    {
        "non-US invoices over 15": Invoice.objects.filter(~Q(country="USA"), total__gt=15),
        "invoices paid last month": Invoice.objects.filter(paid_on__month=2),
        "invoices issued last month": Invoice.objects.filter(issued_on__month=2),
        "memos from Leeds to York": Memo.objects.filter(sender="Leeds", recipient="York"),
        "donors with a gift for Roof": Donor.objects.filter(code="D1"),
    }
)
def test_fields_that_only_the_form_shows(office, text, expected):
    check_page(text, expected)


def test_an_exact_name_wins_among_hundreds_of_lists(office):
    kinds = "vehicle driver route depot trip tyre pass fine lease job part shift zone alert card toll log plan tag fee"
    areas = "fleet sales stock staff legal audit farm shop port mine bank mail park film clinic"
    memos = IntentResolver.objects.filter(name="trust.memo.list").values().get() | {"id": None, "examples": []}
    names = [f"{area} {kind}" for area in areas.split() for kind in kinds.split()]
    IntentResolver.objects.bulk_create(
        IntentResolver(**memos | {"name": name.replace(" ", "."), "title": f"{name}s", "nouns": [name, f"{name}s"]})
        for name in names
    )
    for text in ("fleet vehicles", "fleet fees", "clinic vehicles"):
        assert whole(ask(text)).intent.title == text


def test_a_model_on_two_sites_is_taken_on_the_one_that_she_is_on(shop):
    for url, site in [("", "/stock/"), ("/stock/", "/stock/"), ("/office/", "/office/")]:
        assert whole(ask("how many orders are there", "clerk", url=url)).url.startswith(site)


def test_a_whole_name_gets_its_list_whatever_else_its_words_mean(office):
    memos = IntentResolver.objects.filter(name="trust.memo.list").values().get() | {"id": None, "examples": []}
    names = ["order and item charge", "e-mail template", "sender"]
    IntentResolver.objects.bulk_create(
        IntentResolver(**memos | {"name": f"list{number}", "title": f"{name}s", "nouns": [name, f"{name}s"]})
        for number, name in enumerate(names)
    )
    for opening, name in product(["", "list all ", "show me the "], names):
        answer = whole(ask(f"{opening}{name}s"))
        assert (answer.intent.title, answer.result) == (f"{name}s", None)
    assert whole(ask("how many invoices")).result


class TestStockAdmins:
    @pytest.fixture(autouse=True)
    def _only_the_stock_site(self, shop):
        IntentResolver.objects.filter(name__startswith="office:").delete()

    @sentences(
        {
            "locked orders": Order.objects.filter(is_locked=True),
            "products that are not gold": Product.objects.exclude(colour="gold"),
            "products tagged both Fragile and Clearance": Product.objects.filter(pk="A/1_x"),
        }
    )
    def test_conditions(self, text, expected):
        check_page(text, expected, "clerk")

    def test_page_size(self):
        assert len(check_page("products, 3 per page", Product.objects.all(), "clerk").result_list) == 3

    def test_users_who_never_logged_in(self):
        User.objects.filter(username="boss").update(last_login=NOW)
        check_page("users who never logged in", User.objects.filter(last_login=None), "boss")

    def test_an_order_that_is_not_there(self):
        answer = ask("order 99999", "clerk")
        assert answer.clarification, told(answer)
        assert "No order matches" in answer.clarification.question
