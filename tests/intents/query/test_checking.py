from datetime import UTC

import pytest

from intents.enums import Operator
from intents.query import tree
from intents.query.checking import check
from intents.query.compiling import matching
from intents.query.errors import InvalidQueryError
from intents.query.tree import Column, Query, Related, Sort
from tests.intents.query.helpers import COUNT, entity, measure, schema_of, where
from tests.shop.models import Customer
from tests.shop.seed import user_with


def refusal(schema, query):
    with pytest.raises(InvalidQueryError) as caught:
        check(schema, query)
    return str(caught.value)


def numbers(schema, condition):
    query = check(schema, Query(entity(schema, "order"), condition))
    return sorted(matching(schema, query.subject, query.where, UTC).values_list("number", flat=True))


def test_what_is_hidden_reads_as_missing_wherever_it_is_used(shop):
    clerk, packer = schema_of("clerk"), schema_of(user_with("packer", "view_order"))
    for schema, path in [(clerk, "customer__api_token"), (clerk, "customer__nothing"), (packer, "customer__last_name")]:
        orders = entity(schema, "order")
        uses = [
            Query(orders, where(path, "contains", "h")),
            Query(orders, tree.CompareFields("number", Operator.EQUALS, path)),
            Query(orders, tree.CompareQuery("number", Operator.EQUALS, Query(orders, columns=(Column(path),)))),
            Query(orders, columns=(measure("least", path),)),
            Query(orders, groups=(Column(path),)),
            Query(orders, order=(Sort(Column(path)),)),
        ]
        assert {refusal(schema, query) for query in uses} == {f"There is no field “{path}” here."}

    orders, hidden = entity(clerk, "order"), Customer.objects.get(last_name="Veil").pk
    assert len({refusal(clerk, Query(orders, where("customer", "equals", key))) for key in (hidden, 999)}) == 1
    assert "no list" in refusal(packer, Query(entity(clerk, "customer")))
    assert "no filter" in refusal(clerk, Query(entity(clerk, "customer"), tree.PageFilter("api_token__regex", ("h",))))

    # The sidebar lets her filter by a city that she cannot read.
    assert numbers(packer, where("customer.city", "equals", "Lisbon")) == ["N100", "N101", "N103"]
    assert "no field" in refusal(packer, Query(orders, where("customer.city", "contains", "L")))
    assert "no field" in refusal(packer, Query(orders, groups=(Column("customer.city"),)))


def test_a_query_that_makes_no_sense_is_refused(shop):
    schema = schema_of("boss")
    orders, products = entity(schema, "order"), entity(schema, "product")
    deep = where("is_paid", "equals", True)
    for _ in range(12):
        deep = tree.Not(deep)
    conditions = {
        "cannot hold": [
            where("quantity", "equals", "many"),
            where("quantity", "less", "1e999"),
            where("quantity", "equals", None),
            where("due_on", "less", "9999-12-31"),
            where("is_paid", "equals", "maybe"),
            where("number", "equals", "a\x00"),
            where("customer", "equals", "x"),
        ],
        "too many values": [where("quantity", "between", 1), where("due_on", "empty", 1), where("number")],
        "in that way": [
            where("quantity", "contains", 1),
            tree.CompareFields("quantity", Operator.LESS, "number"),
            tree.CompareQuery("customer", Operator.EQUALS, Query(products)),
            Related("quantity"),
        ],
        "no such choice": [where("size", "equals", "huge")],
        "no filter": [tree.PageFilter("quantity__gte", ("x",)), tree.PageFilter("nothing", ("1",))],
        "no search box": [tree.Search("lamp")],
        "at least one": [tree.Or(())],
        "too large": [deep, tree.And((where("due_on", "empty"),) * 101)],
    }
    for said, some in conditions.items():
        for condition in some:
            assert said in refusal(schema, Query(orders, condition)), condition
    assert "in that way" in refusal(schema, Query(orders, columns=(measure("sum", "number"),)))
    assert "in that way" in refusal(schema, Query(products, columns=(Column("tags"),)))
    assert "Only one group" in refusal(schema, Query(products, None, (COUNT,), (Column("tags"), Column("order"))))
    assert "limit" in refusal(schema, Query(orders, limit=0))


def test_the_admin_itself_applies_its_search_and_its_filters(shop):
    schema = schema_of("clerk")
    assert numbers(schema, where("size", "equals", "bulk")) == ["N101", "N103"]
    assert numbers(schema, tree.Not(tree.PageFilter("size", ("single",)))) == ["N101", "N102", "N103"]
    assert numbers(schema, tree.PageFilter("quantity__gte", ("11",))) == ["N103"]
    assert numbers(schema, tree.PageFilter("placed_at__year", ("2024",))) == []
    assert numbers(schema, Related("product", tree.Search("bulb"))) == ["N100", "N103"]
    everything = Related("product", tree.Or((tree.Search(""), where("price", "less", 0))))
    assert len(numbers(schema, everything)) == 4
    assert numbers(schema, where("customer__city", "equals", "lisbon")) == []
    assert numbers(schema, where("product__colour", "empty")) == ["N102"]
