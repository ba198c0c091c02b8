"""The admin's four form operations, checked against the forms that their links open."""

from datetime import UTC, date, datetime

import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from intents.query.tree import Column, Sort
from tests.shop.asking import ask, everything_in, form_of, labels, open_one, page, permitted, said, visit, where
from tests.shop.models import Customer, Order, Product, Tag
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")


def test_an_add_form_is_filled_with_every_kind_of_value():
    answer = ask(
        "clerk",
        "shop.order.insert",
        said("number", "A&B=#1"),
        said("customer", "Ada Quill"),
        said("product", "kettle"),
        said("courier", "tortoise"),
        said("status", "Shipped"),
        said("quantity", "12"),
        said("due_on", date(2026, 1, 2)),
        said("is_paid", False),
        said("is_locked", True),
        said("is_gift", False),
    )
    form = form_of(answer)

    assert (form["number"].value(), form["quantity"].value(), form["due_on"].value()) == ("A&B=#1", "12", "2026-01-02")
    chosen = {"customer": "Ada Quill", "product": "Copper Kettle", "courier": "Tortoise Freight"}
    for name, label in {**chosen, "status": "Shipped", "is_gift": "No"}.items():
        assert f" selected>{label}<" in str(form[name])
    assert ("checked" in str(form["is_paid"]), "checked" in str(form["is_locked"])) == (False, True)


def test_many_to_many_fields_and_booleans_with_choices():
    form = form_of(ask("clerk", "shop.product.insert", said("tags", "fragile", "clearance"), said("is_boxed", "Loose")))
    assert str(form["tags"]).count(" selected") == 2
    assert " selected>Loose<" in str(form["is_boxed"])


def test_a_split_date_time_needs_the_mixin():
    noon = datetime(2026, 1, 2, 12, 30, tzinfo=UTC)
    with timezone.override("Asia/Tokyo"):
        for value, shown in [(noon, "21:30"), (noon.date(), "00:00"), ("January 2, 2026", "00:00")]:
            widget = str(form_of(ask("clerk", "office:shop.order.insert", said("placed_at", value)))["placed_at"])
            assert 'value="2026-01-02"' in widget
            assert f'value="{shown}:00"' in widget

    stock = ask("clerk", "shop.order.insert", said("placed_at", noon))
    assert (stock.url, len(stock.unresolved)) == ("/stock/shop/order/add/", 1)
    for nonsense in ("soon", "2026-13-45 10:00", "0001-01-01T00:00%2B14:00"):
        assert visit("clerk", f"/office/shop/order/add/?placed_at={nonsense}").status_code == 200


def test_a_change_form_is_filled_only_through_the_mixin_and_saves_nothing():
    mentions = said("_record", "Copper Kettle"), said("colour", "teal"), said("tags", "Fragile")
    response = page(ask("clerk", "office:shop.product.update", *mentions))
    form = response.context["adminform"].form

    assert (form["colour"].value(), form["name"].value()) == ("teal", "Copper Kettle")
    assert str(form["tags"]).count(" selected") == 2, "the tag that it had stays"
    assert "not saved yet: Colour, Tags." in response.text
    assert Product.objects.get(pk="B,2").colour == "red, dark"
    assert [item.text for item in ask("clerk", "shop.product.update", *mentions).unresolved] == ["teal", "Fragile"]


def test_a_forged_link_fills_no_secret_and_breaks_no_form():
    customer, order = Customer.objects.first(), Order.objects.get(number="N101")
    response = visit("clerk", f"/office/shop/customer/{customer.pk}/change/?api_token=mine&region=x&owner=zelda")
    assert response.context["adminform"].form["api_token"].value() == "hush-1"
    assert "not saved yet" not in response.text

    form = visit("clerk", f"/office/shop/order/{order.pk}/change/?placed_at=x&product=x").context["adminform"].form
    assert (form["placed_at"].value(), form["product"].value()) == (order.placed_at, "B,2")


def test_a_record_is_found_by_name_key_or_the_lists_filters():
    order = Order.objects.get(number="N102")
    for operation in ("update", "display", "delete"):
        response = page(ask("clerk", f"shop.product.{operation}", said("_record", "brass lamp")))
        assert response.context["object" if operation == "delete" else "original"].pk == "A/1_x"
    for answer in [
        ask("clerk", "shop.order.display", said("_record", "n102")),
        ask("clerk", "shop.order.display", said("_record", str(order.pk))),
        open_one("clerk", "shop.order.list", where("status", "returned")),
        open_one("clerk", "shop.order.list", where("customer", "José"), where("is_paid", True)),
    ]:
        assert page(answer).context["original"] == order
    largest = open_one("clerk", "shop.order.list", order=(Sort(Column("quantity"), is_descending=True),), limit=1)
    assert page(largest).context["original"].quantity == 12


def test_a_per_object_hook_is_asked_about_the_row():
    for prefix in ("shop", "office:shop"):
        assert page(ask("boss", f"{prefix}.order.display", said("_record", "N100")))
        for operation in ("update", "delete"):
            assert ask("boss", f"{prefix}.order.{operation}", said("_record", "N100")).url is None
    # The first order is the locked one, and its read-only form must not stand in for the others.
    form = form_of(ask("clerk", "office:shop.order.update", said("_record", "N101"), said("quantity", "7")))
    assert form["quantity"].value() == "7"


def test_the_mixin_never_overrules_the_admin_that_it_is_added_to():
    response = visit("boss", f"/office/shop/tag/{Tag.objects.first().pk}/change/")
    assert not response.context["has_change_permission"]
    assert "office:shop.tag.update" not in permitted("boss")


def test_a_drop_down_needs_no_permission_and_an_autocomplete_does():
    taker = user_with("taker", "add_order")
    assert form_of(ask(taker, "shop.order.insert", said("customer", "Ada")))["customer"].value()
    for mention in (said("product", "Wool Rug"), said("customer", "Oswald Veil")):
        answer = ask(taker, "shop.order.insert", mention)
        assert (answer.url, len(answer.unresolved)) == ("/stock/shop/order/add/", 1)


def test_a_field_that_is_read_only_for_her_is_not_filled():
    assert form_of(ask("boss", "shop.customer.insert", said("owner", "zelda")))["owner"].value() == "zelda"
    assert ask("clerk", "shop.customer.insert", said("owner", "zelda")).url == "/stock/shop/customer/add/"


def test_adding_a_user_takes_the_change_permission_too():
    adder = user_with("adder", "add_user")
    assert visit(adder, "/stock/auth/user/add/").status_code == 403
    assert "auth.user.insert" not in permitted(adder)
    assert page(ask(user_with("manager", "add_user", "change_user"), "auth.user.insert", said("username", "kim")))
    assert not User.objects.filter(username="kim").exists()


def test_namesakes_are_told_apart_by_a_column_but_never_by_a_secret():
    assert sorted(labels(ask("clerk", "shop.customer.display", said("_record", "Mina Park")))) == [
        "Mina Park",
        "Mina Park (Lisbon)",
    ]
    vouchers = ask("clerk", "shop.voucher.display", said("_record", "Spring Deal"))
    assert len(labels(vouchers)) == 2
    assert "hush" not in everything_in(vouchers)
    assert ask("clerk", "shop.customer.display", said("_record", "hush-1")).url is None
