"""Every filter of a change list, checked against the rows that its link shows."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest
from django.contrib import admin

from tests.shop import admin as shop_admin
from tests.shop.asking import ask, caller, listed, page, said, visit
from tests.shop.models import Courier, Customer, Order, Product
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")

SITES = {"stock": "shop", "mixin": "office:shop"}
MARCH_1, MARCH_2, APRIL_1, APRIL_2 = date(2025, 3, 1), date(2025, 3, 2), date(2025, 4, 1), date(2025, 4, 2)

# The last digits of the order numbers that the clerk should see. N104 is hidden from her.
ORDERS = [
    (said("status", "Open"), "13"),
    (said("status", "shipped", "returned"), "02"),
    (said("status", "open", op="not_equals"), "02"),
    (said("is_paid", False), "13"),
    (said("is_gift", True), "0"),
    (said("is_gift", False), "1"),
    (said("is_gift", op="empty"), "23"),
    (said("is_gift", op="not_empty"), "01"),
    (said("customer", "Ada Quill"), "01"),
    (said("customer", "ada", "jose"), "012"),
    (said("customer", "Ada", op="not_equals"), "23"),
    (said("product", "Brass Lamp"), "03"),
    (said("product", "Copper Kettle", "Wool Rug"), "12"),
    (said("product", "Copper Kettle", op="not_equals"), "023"),
    (said("courier", "SWP"), "03"),
    (said("courier", op="empty"), "2"),
    (said("courier", op="not_empty"), "013"),
    (said("customer__city", "porto"), "2"),
    (said("customer__city", "isb", op="contains"), "013"),
    (said("size", "Bulk"), "13"),
    (said("quantity", 10), "1"),
    (said("quantity", 1, op="not_equals"), "123"),
    (said("quantity", 10, op="less"), "02"),
    (said("quantity", 10, op="less_or_equal"), "012"),
    (said("quantity", 10, op="greater"), "3"),
    (said("quantity", 10, op="greater_or_equal"), "13"),
    (said("quantity", 3, 10, op="between"), "12"),
    (said("due_on", APRIL_2), "1"),
    (said("due_on", APRIL_2, op="less"), "0"),
    (said("due_on", APRIL_2, op="greater"), "3"),
    (said("due_on", APRIL_1, APRIL_2, op="between"), "01"),
    (said("due_on", op="empty"), "2"),
    (said("placed_at", MARCH_1), "01"),
    (said("placed_at", MARCH_2, op="less_or_equal"), "012"),
    (said("placed_at", MARCH_2, op="greater_or_equal"), "23"),
    (said("placed_at", datetime(2025, 3, 1, 23, 30, tzinfo=UTC)), "1"),
    (said("placed_at", datetime(2025, 3, 2, 11), op="greater"), "23"),
]
# The initials of the products.
PRODUCTS = [
    (said("price", Decimal("12.5")), "W"),
    (said("price", Decimal(10), op="not_equals"), "CPW"),
    (said("price", Decimal("12.5"), op="not_equals"), "BCP"),
    (said("colour", "red, dark"), "C"),
    (said("colour", "gold", op="not_equals"), "CW"),
    (said("colour", op="empty"), "W"),
    (said("colour", op="not_empty"), "BCP"),
    (said("tags", "fragile", "clearance"), "BC"),
    (said("tags", op="empty"), "PW"),
    (said("notes", "WASH", op="contains"), "W"),
    (said("notes", op="empty"), "CP"),
    (said("notes", op="not_empty"), "BW"),
    (said("_search", "bulb", op="contains"), "B"),
]


def digits(answer):
    return "".join(order.number[-1] for order in listed(answer))


def initials(answer):
    return "".join(product.name[0] for product in listed(answer))


@pytest.mark.parametrize("prefix", SITES.values(), ids=SITES)
def test_every_operator_shows_exactly_its_rows(prefix):
    for mention, expected in ORDERS:
        assert digits(ask("clerk", f"{prefix}.order.list", mention)) == expected, mention
    for mention, expected in PRODUCTS:
        assert initials(ask("clerk", f"{prefix}.product.list", mention)) == expected, mention


def test_a_day_is_hers_and_the_zone_survives_the_link():
    assert digits(ask("clerk", "shop.order.list", said("placed_at", MARCH_2), time_zone="Asia/Tokyo")) == "12"


def test_an_annotation_filters_and_sorts():
    answer = ask(
        "clerk", "shop.customer.list", said("order_count", 0, op="greater"), said("_order", "number of orders")
    )
    assert [customer.order_count for customer in listed(answer)] == [1, 1, 2]


def test_only_the_mixin_can_leave_out_rows_beside_missing_values():
    cases = [
        ("product", said("tags", "fragile", op="not_equals"), initials, "CPW"),
        ("product", said("weight", 900, op="not_equals"), initials, "CPW"),
        ("order", said("courier", "SWP", op="not_equals"), digits, "12"),
    ]
    for model, mention, read, expected in cases:
        assert read(ask("clerk", f"office:shop.{model}.list", mention)) == expected
        stock = ask("clerk", f"shop.{model}.list", mention)
        assert ([item.text for item in stock.unresolved], stock.arguments) == ([mention.text], [])


def test_order_counts_the_checkbox_only_for_a_user_who_has_actions():
    viewer = user_with("viewer", "view_product")
    for user in ("clerk", viewer):
        assert initials(ask(user, "shop.product.list", said("_order", "-price"))) == "CPWB"
        assert initials(ask(user, "shop.product.list", said("_order", "colour", "-name"))) == "WPBC"
        assert initials(ask(user, "shop.product.list", said("_order", "-weight"))) == "WPCB"
        assert initials(ask(user, "shop.product.list", said("_order", "-lightness"))) == "WPCB"


def test_rows_per_page_needs_the_mixin():
    assert initials(ask("clerk", "office:shop.product.list", said("_rows", "2"))) == "BC"
    for prefix, size in [("shop", "2"), ("office:shop", "100000")]:
        answer = ask("clerk", f"{prefix}.product.list", said("_rows", size), said("colour", "gold"))
        assert [item.reason for item in answer.unresolved] == ["This list shows 100 rows to a page."]
        assert len(visit("clerk", answer.url).context["cl"].result_list) == 2


def test_a_related_filter_with_one_choice_still_filters():
    Courier.objects.filter(code="TOF").delete()
    Order.objects.exclude(product="C3").update(product="A/1_x")
    Order.objects.filter(product="C3").delete()
    assert digits(ask("clerk", "shop.order.list", said("courier", "SWP"))) == "03"
    assert digits(ask("clerk", "shop.order.list", said("product", "Pine Stool"))) == ""


def test_what_cannot_be_applied_is_reported_and_never_reaches_the_link():
    for mention in [
        said("size", "enormous"),
        said("customer", "Oswald Veil"),  # The sidebar lists him, though his own admin hides him.
        said("customer__city", "Tromsø"),
        said("customer__api_token", "hush", op="contains"),
        said("_search", "N100", op="contains"),
        said("status", "open", op="greater"),
    ]:
        answer = ask("clerk", "shop.order.list", mention)
        assert (answer.url, len(answer.unresolved)) == ("/stock/shop/order/", 1), mention


def test_a_repeated_key_is_not_silently_read_as_or():
    twice = [said("notes", word, op="contains") for word in ("bulb", "wash")]
    assert [item.text for item in ask("clerk", "shop.product.list", *twice).unresolved] == ["wash"]
    assert digits(ask("clerk", "shop.order.list", said("status", "shipped"), said("status", "returned"))) == "02"


def test_a_custom_filter_named_like_a_column_is_not_given_its_operators(monkeypatch):
    monkeypatch.setattr(shop_admin.SizeFilter, "parameter_name", "status")
    assert ask("clerk", "shop.order.list", said("status", "Bulk", op="not_equals")).url == "/stock/shop/order/"
    assert digits(ask("clerk", "shop.order.list", said("status", "Bulk"))) == "13"


def test_parameters_are_those_of_her_own_list():
    assert [str(row) for row in listed(ask("boss", "shop.customer.list", said("owner", "zelda")))] == ["Oswald Veil"]
    answer = ask("clerk", "shop.customer.list", said("owner", "clerk"), said("_order", "owner"))
    assert (answer.url, len(answer.unresolved)) == ("/stock/shop/customer/", 2)


def test_a_filter_offers_rows_that_she_may_view_or_that_her_rows_refer_to():
    packer = user_with("packer", "view_order", "view_customer")
    assert digits(ask(packer, "shop.order.list", said("product", "Brass Lamp"))) == "03"
    assert ask(packer, "shop.order.list", said("product", "Pine Stool")).unresolved
    assert len(listed(ask(packer, "shop.customer.list", said("region", "Northlands")))) == 2
    for name in ("Southmoor", "Westmarch"):
        assert ask(packer, "shop.customer.list", said("region", name)).unresolved


def test_the_mixins_keys_open_nothing_new():
    for query, status in [
        ("_not_api_token=hush-1", 400),
        ("_not_order__number=N100", 400),
        ("_not_nothing=1", 400),
        ("_not_id=x", 302),
        ("_per_page=x", 200),
        ("_per_page=-1", 200),
    ]:
        assert visit("clerk", f"/office/shop/customer/?{query}").status_code == status, query
    assert visit("clerk", "/office/shop/customer/?_per_page=99999").context["cl"].list_per_page == 200


def test_a_row_that_a_hook_refuses_is_listed_but_not_opened(monkeypatch):
    def has_view_permission(self, request, obj=None):
        return obj is None or obj.pk != "C3"

    monkeypatch.setattr(shop_admin.ProductAdmin, "has_view_permission", has_view_permission, raising=False)
    viewer = user_with("viewer")
    assert initials(ask(viewer, "shop.product.list", said("name", "Wool Rug"))) == "W"
    assert ask(viewer, "shop.product.display", said("_record", "Wool Rug")).url is None
    assert page(ask(viewer, "shop.product.display", said("_record", "Pine Stool"))).context["original"].pk == "D4"


def test_djangos_unused_site_does_not_widen_the_hosts_own():
    admin.site.register(Customer)
    admin.site.register(Product)
    try:
        assert caller("clerk").scope(Customer).count() == 4
        assert ask("clerk", "shop.customer.display", said("_record", "Oswald")).url is None
    finally:
        admin.site.unregister([Customer, Product])
