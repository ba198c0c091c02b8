import json
from io import StringIO

import pytest
from django.contrib import admin
from django.core.management import CommandError, call_command
from django.utils import translation

from intents.metadata import manifest
from intents.metadata.catalog import current_catalog
from intents.metadata.generation.choice import select_admins
from intents.mixins import IntentAdminMixin
from intents.models import IntentResolver, Parameter
from realms.models import KnownValue
from realms.text.translations import localize
from tests.shop import admin as shop_admin
from tests.shop.asking import ask, listed, permitted, said
from tests.shop.models import Courier, Order, Tag, Voucher

pytestmark = pytest.mark.usefixtures("shop")


def generate(*arguments):
    output = StringIO()
    call_command("generate_intent_metadata", *arguments, stdout=output, stderr=output)
    return output.getvalue()


def resolver(name):
    return current_catalog().resolvers[name]


def parameters(name):
    return {parameter.name: parameter for parameter in resolver(name).parameters}


def test_what_is_generated():
    names = set(current_catalog().resolvers)
    for prefix in ("shop", "office:shop"):
        assert {f"{prefix}.order.{kind}" for kind in ("list", "insert", "update", "display", "delete")} <= names
    assert {"stock-report", "help"} <= names
    filters = parameters("shop.order.list")
    assert set(filters) == {
        *("placed_at", "status", "is_paid", "is_gift", "due_on", "customer", "product", "courier", "customer__city"),
        *("size", "number", "quantity", "is_locked", "_order", "_rows"),
    }
    assert {p.parameter_type for name in names for p in resolver(name).parameters} == {
        *("object_parameter", "filter", "attribute_default", "ordered_by", "rows_per_page")
    }
    assert (filters["placed_at"].data_type, filters["product"].data_type) == ("datetime", "character")
    assert parameters("shop.product.list")["weight"].unit == "gram"
    assert current_catalog().realms["att:shop.courier"].description_mapper == "courier_by_code_or_name"
    assert "quantity" in localize(resolver("shop.order.list").index_notes)
    assert "quantity" not in localize(resolver("shop.order.list").description)
    with translation.override("es"):
        assert localize(parameters("auth.user.list")["last_name"].label) == "apellidos"


def test_an_admins_options():
    assert resolver("office:shop.customer.list").description == "Everyone who buys from us."
    assert resolver("office:shop.customer.insert").examples == ("Sign up a new buyer",)
    assert "buyer" in resolver("office:shop.customer.list").nouns
    assert set(parameters("office:shop.customer.update")) == {"_record", "city", "last_name"}

    mistaken = type("Mistaken", (IntentAdminMixin,), {"intent_examples": {"add": []}})
    assert [error.id for error in mistaken(Tag, admin.AdminSite("unused")).check()] == ["intents.E002"]


def test_no_secret_and_no_rows_data_is_stored(monkeypatch):
    def get_actions(self, request):
        return {f"send_{c.code}": (print, f"send_{c.code}", f"Send by {c.name}") for c in Courier.objects.all()}

    class Form(shop_admin.OrderAdmin.form):
        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            self.fields["quantity"].label = f"Quantity of {self.instance.number}"

    monkeypatch.setattr(shop_admin.OrderAdmin, "get_actions", get_actions, raising=False)
    monkeypatch.setattr(shop_admin.OrderAdmin, "form", Form, raising=False)
    monkeypatch.setattr(Voucher, "reads_shelves", True)
    assert "Skipped" not in generate("shop.order", "shop.voucher")

    stored = json.dumps(manifest.dump()).lower()
    for word in ["token", "password", "hush", "quill", "lisbon", "swift", "brass", "n101", "harbour", "northlands"]:
        assert word not in stored
    assert "shop.login.display" not in current_catalog().resolvers, "its link would spell out the key"
    assert len(listed(ask("clerk", "shop.voucher.list", said("shelf", "Harbour Depot")))) == 1


def test_running_again_changes_nothing():
    before = current_catalog()
    assert generate("--all") == "0 added, 0 updated, 0 retired.\n"
    assert (current_catalog().resolvers, current_catalog().realms) == (before.resolvers, before.realms)


def test_edits_are_kept_while_the_rest_follows_the_code(monkeypatch):
    IntentResolver.objects.filter(name="shop.order.list").update(title="Sales", permission="shop.refund_order")
    mine = Parameter.objects.filter(resolver__name="shop.order.list")
    mine.filter(name="quantity").update(synonyms=["units"])
    mine.filter(name="is_gift").delete()
    KnownValue.objects.filter(realm__name="dom:shop.order.status", value="open").update(synonyms=["pending"])
    monkeypatch.setattr(shop_admin.OrderAdmin, "list_display", ["quantity", "is_locked"])
    monkeypatch.setattr(shop_admin.OrderAdmin, "exclude", ["courier"])
    monkeypatch.setattr(shop_admin.OrderAdmin, "list_filter", ["status", "is_gift"])

    for _run in range(2):
        report = generate("shop.order")
        assert "Kept the edits to shop.order.list: title, security, " in report
        assert "parameters.is_gift (deleted)" in report
        found = parameters("shop.order.list")
        assert (resolver("shop.order.list").title, found["quantity"].synonyms) == ("Sales", ("units",))
        assert found.keys() & {"is_locked", "is_gift", "courier"} == {"is_locked"}
    assert len(listed(ask("clerk", "shop.order.list", said("status", "pending")))) == 2


def test_what_vanished_is_retired_and_returns_with_its_edits():
    IntentResolver.objects.filter(name="shop.courier.list").update(title="Carriers")
    shop_admin.stock.unregister(Courier)
    try:
        assert "shop.courier.list" not in permitted("boss"), "even before generating"
        report = generate("shop.tag")
    finally:
        shop_admin.stock.register(Courier)

    retired = set(IntentResolver.objects.filter(is_retired=True).values_list("name", flat=True))
    assert retired == {f"shop.courier.{kind}" for kind in ("list", "insert", "update", "display", "delete")}
    assert "Retired shop.courier.list." in report
    assert "shop.courier.list" not in permitted("boss")
    generate("shop.courier")
    assert permitted("boss")["shop.courier.list"].title == "Carriers"


def test_choosing_admins_and_the_user():
    assert {model_admin.admin_site.name for model_admin in select_admins()} == {"office"}
    assert [model_admin.model for model_admin in select_admins(["shop.Order"])] == [Order, Order]
    assert "owner" in parameters("shop.customer.insert")
    generate("shop.customer", "--user", "clerk")
    assert "owner" not in parameters("shop.customer.insert")

    with pytest.raises(CommandError, match=r"No admin is registered for 'shop\.region'"):
        generate("shop.region")
    with pytest.raises(CommandError, match="no user named 'nobody'"):
        generate("--user", "nobody")


def test_an_admin_that_raises_is_skipped_and_keeps_its_resolvers(monkeypatch):
    monkeypatch.setattr(shop_admin.TagAdmin, "get_list_display", lambda *_: list(Tag.objects.raw("nonsense")))
    report = generate("shop.tag", "shop.courier")
    assert "Skipped admin:shop.tag, which raised ProgrammingError" in report
    assert "shop.tag.list" in current_catalog().resolvers
