"""The list's actions, and deletion."""

import pytest
from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.contrib.admin.models import DELETION, LogEntry
from django.contrib.auth.models import Permission, User
from django.db import models
from django.http import HttpResponse, HttpResponseRedirect

from assistant.models import ChangeRule
from intents.query.tree import Delete, RunAction
from tests.changes.commands import Commander, samples, setting, table, where
from tests.shop.models import Customer, Order, Product
from tests.shop.seed import user_with

OPEN = where("status", "open")


@pytest.fixture
def calls(customize):
    """The names of the orders' actions, as they are called."""
    called = []

    @admin.action(description="Ship selected %(verbose_name_plural)s", permissions=["view"])
    def ship(model_admin, request, rows):
        called.append("ship")
        model_admin.message_user(request, f"{rows.update(status='shipped')} on their way.")

    def export(model_admin, request, rows):
        called.append("export")
        rows.update(quantity=models.F("quantity") + 100)
        return HttpResponse(",".join(order.number for order in rows))

    def review(model_admin, request, rows):
        return HttpResponseRedirect(f"/review/?count={rows.count()}")

    def balk(model_admin, request, rows):
        model_admin.message_user(request, "Not today.", messages.ERROR)

    def crash(model_admin, request, rows):
        rows.update(quantity=0)
        raise RuntimeError("hush")

    customize(Order, actions=[ship, export, review, balk, crash])
    return called


def numbers(**filters):
    return list(Order.objects.filter(**filters).values_list("number", flat=True))


def test_an_action_runs_on_her_rows_though_she_may_not_edit_them(shop, api, calls):
    client = api(user_with("packer", "view_order"))
    packer = Commander(client.run)
    assert packer.order(Order, OPEN, setting(status="shipped"))["calls"] == []

    card = packer.card(Order, OPEN, RunAction("ship"))
    assert (card["title"], card["change"]["rowCount"], calls) == ("Ship selected orders", 2, [])
    done = packer.press(card)
    assert (done["response"]["message"], done["change"]["canUndo"]) == ("2 on their way.", False)
    assert (numbers(status="open"), calls) == (["N104"], ["ship"])
    assert [entry.change_message for entry in LogEntry.objects.all()] == ["Ran the action “Ship selected orders”."] * 2
    assert not list(client.get("/stock/").context["messages"])
    assert packer.undo(done)["code"] == "FORBIDDEN"
    assert "permission" in packer.refusal(Order, None, RunAction("delete_selected"))


def test_an_action_with_a_page_goes_on_in_the_browser(clerk, calls, customize):
    before = table(Order)
    assert "Not today." in clerk.failure(clerk.card(Order, OPEN, RunAction("balk")))
    assert "hush" not in clerk.failure(clerk.card(Order, OPEN, RunAction("crash")))
    assert clerk.do(Order, OPEN, RunAction("review"))["change"]["nextPage"] == {"url": "/review/?count=2", "form": None}

    page = clerk.do(Order, OPEN, RunAction("export"))["change"]["nextPage"]
    assert table(Order) == before
    form = {one["name"]: [f["value"] for f in page["form"] if f["name"] == one["name"]] for one in page["form"]}
    assert clerk.run.__self__.post(page["url"], form).content == b"N101,N103"
    assert numbers(quantity__gt=100) == ["N101", "N103"]

    calls.clear()
    ChangeRule.objects.create(target="shop.order:action:export", runs_in_browser=True)
    assert (clerk.do(Order, OPEN, RunAction("export"))["change"]["nextPage"], calls) == (page, [])

    customize(Order, action_form=type("Form", (ActionForm,), {"reason": forms.CharField()}))
    assert "needs more than the rows" in clerk.failure(clerk.card(Order, OPEN, RunAction("ship")))


def test_these_are_the_ticked_rows_or_else_all_that_the_list_shows(clerk, calls):
    keys = dict(Order.objects.values_list("number", "pk"))
    ticked = [keys["N103"], keys["N104"], keys["N102"]]

    def meant(**options):
        return [name[:4] for name in samples(clerk.card(Order, OPEN, RunAction("ship"), **options))]

    page = "/stock/shop/order/?status__exact=open"
    assert meant(these=True, url=page, selected=ticked) == ["N103"]
    assert meant(these=True, url=page) == meant(url=page, selected=ticked) == ["N101", "N103"]
    assert "No orders fit" in clerk.refusal(Order, OPEN, RunAction("ship"), these=True, url=page, selected=["x"])


def test_a_deletion_shows_what_goes_with_it_and_takes_no_more(clerk, monkeypatch):
    lisbon = where("last_name", "Park")
    card = clerk.card(Customer, lisbon, Delete())
    assert card["title"] == "Delete 2 customers"
    assert card["change"]["notes"] == ["Deleted with it: 1 order.", "This cannot be undone."]
    Order.objects.filter(number="N102").update(customer=Order.objects.get(number="N103").customer)
    assert "has changed in the meantime" in clerk.failure(card)

    # Ada has a locked order, and Zelda's order of a kettle is not the clerk's to hear of.
    assert "permission to delete: order." in clerk.refusal(Customer, where("first_name", "Ada"), Delete())
    with monkeypatch.context() as patch:
        patch.setattr(Order._meta.get_field("product").remote_field, "on_delete", models.PROTECT)
        reply = clerk.refusal(Product, where("", "D4", "B,2"), Delete())
    assert reply == "Nothing was changed. “Copper Kettle”: It cannot be deleted while orders refer to it."

    assert clerk.do(Customer, lisbon, Delete())["response"]["message"] == "Deleted: 2 customers."
    assert (Customer.objects.count(), numbers()) == (3, ["N100", "N101", "N104"])
    assert [entry.object_repr for entry in LogEntry.objects.filter(action_flag=DELETION)] == ["Mina Park"] * 2

    card = clerk.card(Product, where("", "D4"), Delete())
    User.objects.get(username="clerk").user_permissions.remove(Permission.objects.get(codename="delete_product"))
    assert "permission" in clerk.failure(card)


def test_a_host_that_only_marks_a_deleted_row_keeps_it(boss, customize):
    customize(Product, delete_model=lambda self, request, row: Product.objects.filter(pk=row.pk).update(colour="gone"))
    boss.do(Product, where("", "D4"), Delete())
    assert Product.objects.get(pk="D4").colour == "gone"
    customize(Product, delete_model=lambda self, request, row: messages.error(request, "It is in use."))
    assert "It is in use." in boss.failure(boss.card(Product, where("", "D4"), Delete()))
