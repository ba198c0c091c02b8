"""A host's code that raises, or that changed since generation, costs only what depends on it.

Each test runs inside a transaction, as a request does under ATOMIC_REQUESTS, where a failed query is fatal.
"""

import re

import pytest
from django.db import connection, transaction

from intents.checks import check_stored_metadata
from intents.metadata.generation.run import generate
from intents.models import IntentResolver, Parameter
from intents.resolution import resolve
from realms import mappers
from realms.lookup import search
from realms.models import Realm
from security import scopes
from security.models import Activity
from security.savepoints import savepoint
from tests.shop.admin import OrderAdmin, SizeFilter
from tests.shop.asking import ask, caller, open_one, permitted, said, where
from tests.shop.models import Courier, Tag, Warehouse

pytestmark = pytest.mark.usefixtures("shop")


def bad_query(*args, **kwargs):
    with connection.cursor() as cursor:
        cursor.execute("SELECT hush FROM nowhere")


def bad_row(self, request, obj=None):
    return obj is None or bad_query()


RECORD = said("_record", "N101")
FAULTS = {
    "permission hook": (OrderAdmin, "has_view_permission", bad_query, None, []),
    "per-object hook": (OrderAdmin, "has_delete_permission", bad_row, "shop.order.delete", [RECORD]),
    "queryset": (OrderAdmin, "get_queryset", bad_query, "shop.order.display", [RECORD]),
    "columns": (OrderAdmin, "get_list_display", bad_query, "shop.order.list", [said("status", "open")]),
    "form": (OrderAdmin, "get_form", bad_query, "shop.order.insert", [said("status", "open")]),
    "filter's choices": (SizeFilter, "lookups", bad_query, "shop.order.list", [said("size", "bulk")]),
    "scope": (scopes._scopes, Warehouse, bad_query, "stock-report", [said("pk", "Harbour")]),
    "mapper": (
        mappers._mappers,
        "courier_by_code_or_name",
        (Courier, bad_query),
        "shop.order.list",
        [said("courier", "SWP")],
    ),
}


def test_a_hook_that_raises(monkeypatch, caplog):
    for name, (owner, attribute, fault, resolver, mentions) in FAULTS.items():
        caplog.clear()
        with monkeypatch.context() as patch:
            (patch.setitem if isinstance(owner, dict) else patch.setattr)(owner, attribute, fault)
            if resolver:
                answer = ask("clerk", resolver, *mentions)
                assert answer.unresolved or answer.clarification, name
                assert "hush" not in repr(answer.unresolved), name
            else:
                assert "shop.order.list" not in permitted("clerk")
            assert "nowhere" in caplog.text, name
            resolve(caller("clerk").request, "open order N101 for Swift Parcels in the stock report of Harbour Depot")
            assert ask("clerk", "shop.product.list", said("colour", "gold")).url.endswith("=gold"), name


def test_a_filter_whose_query_raises_finds_no_record(monkeypatch, caplog):
    monkeypatch.setattr(SizeFilter, "queryset", bad_query)
    answer = open_one("clerk", "shop.order.list", where("size", "bulk"))
    assert (answer.url, "nowhere" in caplog.text) == (None, True)
    assert answer.unresolved
    assert "hush" not in repr(answer.unresolved)
    assert ask("clerk", "shop.product.list", said("colour", "gold")).url.endswith("=gold")


def test_a_hook_that_returns_nonsense(monkeypatch):
    for owner, attribute in [(OrderAdmin, "get_queryset"), (OrderAdmin, "get_list_display"), (SizeFilter, "lookups")]:
        with monkeypatch.context() as patch:
            patch.setattr(owner, attribute, lambda *args: 7)
            assert resolve(caller("clerk").request, "list couriers").url == "/stock/shop/courier/", attribute
            resolve(caller("clerk").request, "open order N101")


def test_a_crash_in_ushers_own_code_is_not_contained(monkeypatch):
    monkeypatch.setattr(search, "MOST_WORDS", "ten")
    with pytest.raises(TypeError, match="slice indices"):
        ask("clerk", "shop.order.display", RECORD)


def test_savepoints_nest():
    with savepoint():
        Tag.objects.create(name="Kept")
        with pytest.raises(Exception, match="nowhere"), savepoint(), transaction.atomic(savepoint=False):  # noqa: PT012
            Tag.objects.create(name="Undone")
            bad_query()
    assert list(Tag.objects.filter(name__in=["Kept", "Undone"]).values_list("name", flat=True)) == ["Kept"]


def test_a_model_or_a_field_that_was_renamed_since_generation():
    for row in IntentResolver.objects.filter(object_name="admin:shop.courier"):
        row.object_name = row.generated["object_name"] = "admin:shop.carrier"
        row.save()
    Realm.objects.filter(name__in=["att:shop.courier", "att:shop.warehouse"]).update(model="shop.carrier")
    Activity.objects.filter(resolvers__name="portal.Kiosk").update(transaction_name="shop.carrier")
    Parameter.objects.filter(name="quantity").update(field_path="amount")

    assert not {"shop.courier.list", "portal.Kiosk"} & permitted("clerk").keys()
    answer = ask("clerk", "shop.order.list", said("courier", "SWP"), said("quantity", 1), said("is_paid", True))
    assert (answer.url, len(answer.unresolved)) == ("/stock/shop/order/?is_paid__exact=1", 2)
    assert ask("clerk", "stock-report", said("pk", "1")).url is None
    warnings = check_stored_metadata(["default"])
    assert {warning.id for warning in warnings} == {"realms.W001", "intents.W002"}
    assert [warning.msg for warning in warnings if not warning.hint] == []
    named = [re.search("shop.carrier|shop.courier|amount", warning.msg + warning.hint) for warning in warnings]
    assert {name and name[0] for name in named} == {"shop.carrier", "shop.courier", "amount"}
    assert "shop.courier.list" in generate([]).retired


def test_a_stored_row_that_is_invalid_or_names_no_program_is_left_out():
    IntentResolver.objects.filter(name="help").update(title=[1])
    IntentResolver.objects.filter(name="portal.Kiosk").update(program="os.system")

    assert {"help", "portal.Kiosk", "stock-report"} & permitted("boss").keys() == {"stock-report"}
