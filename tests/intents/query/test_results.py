from collections import Counter
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.db import InternalError, connection, connections
from django.db.models.expressions import RawSQL
from django.test.utils import CaptureQueriesContext

from intents.enums import Operator
from intents.query import tree
from intents.query.budget import reading
from intents.query.charts import Display, display_of, series_of
from intents.query.checking import check
from intents.query.errors import InvalidQueryError, OverBudgetError
from intents.query.serialization import decode
from intents.query.tree import Bound, Column, DateUnit, Query, Related, Sort
from intents.query.words import Words
from realms.models import Realm
from tests.intents.query.helpers import COUNT, entity, measure, result, schema_of, texts, values, where
from tests.shop.admin import OrderAdmin
from tests.shop.models import Customer, Order, Tag
from tests.shop.seed import user_with

UNITS = measure("sum", "quantity")


def test_a_date_that_only_the_hierarchy_tells_is_grouped_and_sorted_by_but_not_shown(shop, monkeypatch):
    monkeypatch.setattr(OrderAdmin, "exclude", ["placed_at"])
    schema = schema_of("boss")
    orders, placed = entity(schema, "order"), Column("placed_at")

    by_day = result(schema, Query(orders, groups=(Column("placed_at", DateUnit.DAY),)))
    days = Counter(order.placed_at.date() for order in Order.objects.all())
    assert {day.value: count.value for day, count in by_day.rows(10)} == days
    latest = result(schema, Query(orders, order=(Sort(placed, is_descending=True),), limit=1))
    assert texts(latest) == [[str(Order.objects.latest("placed_at"))]]
    for query in (Query(orders, columns=(placed,)), Query(orders, columns=(measure("least", "placed_at"),))):
        with pytest.raises(InvalidQueryError):
            check(schema, query)


def test_totals_cover_only_her_rows_and_say_so(shop):
    schema = schema_of("clerk")
    orders, products = entity(schema, "order"), entity(schema, "product")
    columns = (measure("sum", "product__price", "quantity"), measure("average", "quantity"), measure("least", "due_on"))
    answer = result(schema, Query(orders, where("status", "not_equals", "returned"), columns))
    [cells] = answer.rows(5)
    assert [cell.value for cell in cells] == [Decimal("1130.00"), Decimal("7.666667"), date(2025, 4, 1)]
    assert [cell.text for cell in cells] == ["1,130.00", "7.67", "April 1, 2025"]
    assert answer.summary == (
        "Sum of price of product × quantity, average of quantity and earliest due on, "
        "over 3 orders where status is not Returned"
    )
    assert display_of(answer) is Display.VALUES

    nothing = result(schema, Query(orders, where("quantity", "greater", 99), (COUNT, UNITS, columns[1])))
    assert texts(nothing) == [["0", "0", ""]]
    # A lamp is in both groups, and its two orders do not double its price.
    by_status = Query(products, columns=(measure("sum", "price"),), groups=(Column("order__customer__city"),))
    answer = result(schema, by_status)
    assert texts(answer) == [["Lisbon", "110.00"], ["Porto", "12.50"]]
    assert answer.summary.endswith("over 4 products (1 of them is in no group)")


def test_a_breakdown_counts_its_records_and_groups_as_it_reads_them(shop, settings):
    settings.USHER = {**settings.USHER, "MAX_PAGE_SIZE": 1}
    schema = schema_of("boss")
    answer = result(schema, Query(entity(schema, "order"), columns=(UNITS,), groups=(Column("status"),)))
    statuses = list(Order.objects.values_list("status"))
    with CaptureQueriesContext(connection) as captured:
        assert answer.summary.endswith(f"over {len(statuses)} orders")
        assert answer.row_count == len(set(statuses)) > 2
    assert sum('FROM "shop_order"' in query["sql"] for query in captured) == 1


def test_a_ranking_shows_its_measure_and_keeps_ties(shop):
    schema = schema_of("boss")
    orders, products = entity(schema, "order"), entity(schema, "product")
    top = result(schema, Query(orders, columns=(Column("product"),), order=(Sort(COUNT, True),), limit=1))
    assert texts(top) == [["Brass Lamp Deluxe", "2"], ["Copper Kettle", "2"]]
    assert (top.row_count, display_of(top)) == (2, Display.BARS)
    assert top.summary == "Number of orders by product, over 5 orders: the top one by number of orders"
    lamp, number = top.rows(1)[0]
    assert (lamp.value, lamp.url) == ("A/1_x", "/office/shop/product/A_2F1_5Fx/change/")
    assert decode(number.url).where == where("product", "equals", "A/1_x")

    heavy = result(schema, Query(products, order=(Sort(Column("weight"), True),)))
    assert [row[1] for row in texts(heavy)] == ["3000", "1500", "900", ""]
    assert texts(result(schema, Query(products, order=heavy.query.order, limit=1))) == [["Pine Stool", "3000"]]
    [[status, customer]] = result(schema, Query(orders, None, (Column("status"), Column("customer")), limit=1)).rows(1)
    assert (status.value, status.text, customer.value, customer.text) == ("shipped", "Shipped", None, "Ada Quill")


def test_days_are_hers_and_a_line_has_the_empty_ones(shop):
    schema = schema_of("boss")
    by_day = Query(entity(schema, "order"), groups=(Column("placed_at", DateUnit.DAY),))
    assert [point.value for point in series_of(result(schema, by_day))] == [2, 2, 0, 0, 1]
    tokyo = result(schema, by_day, ZoneInfo("Asia/Tokyo"))
    assert texts(tokyo) == [["March 1, 2025", "1"], ["March 2, 2025", "3"], ["March 5, 2025", "1"]]
    behind = Query(by_day.subject, decode(tokyo.rows(2)[1][1].url).where, (COUNT,))
    assert texts(result(schema, behind, ZoneInfo("Asia/Tokyo"))) == [["3"]]


def test_conditions_are_said_in_words(shop):
    schema = schema_of("boss")
    customers, ada = "shop.customer.list", Customer.objects.get(first_name="Ada")
    average = Query(customers, columns=(measure("average", "order_count"),))
    unpaid = Related("order", where("is_paid", "equals", False))
    phrases = {
        "city is Lisbon or Porto": where("city", "equals", "Lisbon", "Porto"),
        "there are no orders": tree.Not(Related("order")),
        "(there are orders where paid is no) or city is empty": tree.Or((unpaid, where("city", "empty"))),
        "due on of orders is before April 2, 2025": where("order__due_on", "less", date(2025, 4, 2)),
        "the sum of quantity over orders is between 1 and 5": Related(
            "order", bound=Bound(UNITS, Operator.BETWEEN, values(1, 5))
        ),
        "number of orders is more than the average of number of orders of customers": tree.CompareQuery(
            "order_count", Operator.GREATER, average
        ),
    }
    for phrase, condition in phrases.items():
        assert Words(schema).condition(customers, check(schema, Query(customers, condition)).where) == phrase
    assert (
        result(schema, Query(customers, where("", "equals", ada.pk), (Column("city"),))).summary == "City of Ada Quill"
    )


def test_protected_descriptions_and_hidden_rows_are_never_named(shop, monkeypatch):
    Realm.objects.filter(name__in=["att:shop.product", "att:shop.customer.city"]).update(
        feedback="extracted_description"
    )
    monkeypatch.setattr(OrderAdmin, "get_queryset", lambda self, request: Order.objects.all())
    schema = schema_of(user_with("seller", "view_order", "view_customer", "view_product"))
    orders, shown = entity(schema, "order"), []
    for path in ("product", "product__name", "customer", "customer__last_name", "customer__city"):
        for query in (Query(orders, None, (Column(path),)), Query(orders, groups=(Column(path),))):
            rows = result(schema, query).rows(10)
            assert rows
            shown += [(c.value, c.text, c.url and (c.url if "/" in c.url else decode(c.url))) for r in rows for c in r]
    kettles = result(schema, Query(orders, where("product", "equals", "B,2"), (COUNT,)))
    said = repr([shown, kettles.summary])
    assert "Quill" in said
    assert [word for word in ("Kettle", "Lamp", "Lisbon", "Veil", "Tromsø") if word in said] == []


def test_bounds_refuse_and_a_preview_falls_back_to_its_summary(shop, settings, monkeypatch):
    settings.USHER = {"MAX_RESULT_ROWS": 4, "MAX_RESULT_GROUPS": 2, "MAX_PAGE_SIZE": 2, "RESULT_TIMEOUT": 5}
    schema = schema_of("boss")
    orders, by_customer = entity(schema, "order"), (Column("customer"),)
    for query, said in [(Query(orders), "more than 4 rows"), (Query(orders, groups=by_customer), "more than 2 groups")]:
        with pytest.raises(OverBudgetError, match=said):
            result(schema, query).rows(1)
    assert result(schema, Query(orders, groups=by_customer, order=(Sort(UNITS, True),), limit=2)).row_count == 2
    some = result(schema, Query(orders, where("number", "not_equals", "N100"), (Column("number"),)))
    assert (some.row_count, [cell.text for [cell] in some.rows(2, 2)]) == (4, ["N103", "N104"])

    settings.USHER = {"RESULT_TIMEOUT": 0.02, "PREVIEW_RESULT_TIMEOUT": 0.02}
    slow = Order.objects.filter(pk__in=RawSQL("SELECT 1 FROM pg_sleep(30)", []))
    monkeypatch.setattr(schema, "rows", lambda _entity: slow)
    preview = result(schema, Query(orders, columns=(UNITS,)), is_preview=True)
    assert (preview.is_computed, preview.summary, preview.rows(5)) == (False, "Sum of quantity, over orders", [])
    with pytest.raises(OverBudgetError, match="too long"):
        result(schema, preview.query).rows(1)


def test_reading_writes_nothing_and_leaves_the_transaction_as_it_was(shop):
    with pytest.raises(InternalError, match="read-only"), reading("default", 1):
        Tag.objects.create(name="Inside")
    with reading("default", 1):
        assert Tag.objects.count() == 2
    Tag.objects.create(name="After")


def test_results_are_read_from_the_replica(shop, settings):
    """The replica is the test's own session under another alias, so that it sees the test's rows."""
    settings.USHER = {"RESULT_DATABASE": "replica"}
    replica = connections["replica"] = connection.copy("replica")
    vars(replica).update(connection=connection.connection, in_atomic_block=True, autocommit=False)
    try:
        schema = schema_of("clerk")
        answer = result(schema, Query(entity(schema, "order"), groups=(Column("customer"),), limit=1))
        with CaptureQueriesContext(connection) as primary, CaptureQueriesContext(replica) as copied:
            assert texts(answer) == [["Ada Quill", "2"]]
        assert any("COUNT(*)" in query["sql"] for query in copied)
        assert not any("shop_order" in query["sql"] for query in primary)
    finally:
        del connections["replica"]


def test_a_relation_is_called_by_its_rows_where_its_own_name_does_not_say_them(indexed_school):
    words = Words(schema_of("admin"))
    said = [words.condition("school.teacher.list", Related(path)) for path in ("advisees", "courses")]
    assert said == ["there are students (advisees)", "there are courses"]
