"""Compiled queries against a plain Python evaluation of the same rows."""

import os
from collections import Counter
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from random import Random

import pytest

from benchmarks.training import evaluation
from benchmarks.training.capture import capture
from intents.query.checking import check
from intents.query.compiling import matching, narrow
from intents.query.serialization import decode, encode
from intents.query.shapes import is_aggregate
from intents.query.tables import Table
from intents.query.tree import Query
from tests.intents.query.helpers import entity, result, schema_of
from tests.intents.query.random_queries import Maker
from tests.shop.admin import ProductAdmin
from tests.shop.models import Courier, Customer, Order, Product, Tag
from tests.shop.seed import user_with

ROUNDS = int(os.environ.get("QUERY_ROUNDS", "28"))


@pytest.fixture
def busy_shop(shop, monkeypatch):
    """More orders, and a list of products that hides some by a join to many rows."""
    random = Random(1)
    customers, products, couriers = (list(model.objects.all()) for model in (Customer, Product, Courier))
    Order.objects.bulk_create(
        Order(
            number=f"R{number}",
            customer=random.choice([*customers[:3], customers[4]]),
            product=random.choice(products[:3]),
            courier=random.choice([*couriers, None]),
            status=random.choice(Order.Status.values),
            quantity=random.randint(0, 4),
            placed_at=datetime(2024, 12, 20, tzinfo=UTC) + timedelta(hours=random.randrange(3000)),
            due_on=random.choice([None, date(2025, 1, 1) + timedelta(days=random.randrange(120))]),
            is_gift=random.choice([True, False, None]),
        )
        for number in range(25)
    )
    Product.objects.get(sku="D4").tags.set(Tag.objects.all())
    user_with("packer", "view_order", "view_product")

    def tagged(self, request):
        rows = Product.objects.all()
        return rows if request.user.is_superuser else rows.filter(tags__name__gt="").distinct()

    monkeypatch.setattr(ProductAdmin, "get_queryset", tagged)


def plain(row):
    return tuple(round(Decimal(value), 6) if isinstance(value, Decimal | float) else value for value in row)


@pytest.mark.parametrize("user", ["boss", "clerk", "packer"])
def test_sql_and_python_agree(busy_shop, user):
    schema = schema_of(user)
    stored = capture(schema, schema.caller.request, with_changes=False)
    maker = Maker(Random(user), stored)
    subjects = [
        entity(schema, model) for model in ("order", "product", "customer", "tag")[: 2 if user == "packer" else 4]
    ]
    selective = 0
    for subject in subjects * (ROUNDS // len(subjects)):
        made = Query(subject, maker.condition(subject))
        condition = check(schema, decode(encode(made))).where
        expected = sorted(evaluation.matching(stored, subject, made.where))
        assert sorted(matching(schema, subject, condition, UTC).values_list("pk", flat=True)) == expected, made
        assert sorted(row.pk for row in narrow(schema, subject, schema.rows(subject), condition, UTC)) == expected, made
        selective += 0 < len(expected) < len(stored.records[subject].names)

        made = maker.query(subject)
        table = Table(schema, check(schema, decode(encode(made))), UTC, "default")
        wanted = evaluation.answer(stored, made)
        rows = [[row[item] for item in wanted.columns] for row in table.rows(0, 1000)]
        assert Counter(map(plain, rows)) == Counter(map(plain, wanted.rows)), made
        assert table.count == len(rows)
    assert selective > ROUNDS / 4


def test_the_rows_behind_each_number_add_up_to_it(busy_shop):
    schema = schema_of("clerk")
    maker = Maker(Random(2), capture(schema, schema.caller.request, with_changes=False))
    subjects, linked = [entity(schema, model) for model in ("order", "product", "customer")], 0
    for query in filter(is_aggregate, map(maker.query, subjects * (ROUNDS // 4))):
        answer = result(schema, query)
        assert answer.summary
        for *_others, cell in answer.rows(2):
            if cell.url:
                behind = decode(cell.url)
                [[again]] = result(schema, Query(behind.subject, behind.where, query.columns[-1:])).rows(1)
                assert again.value == cell.value, query
                linked += 1
    assert linked > ROUNDS / 4
