import zlib
from base64 import urlsafe_b64encode
from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from intents.query.checking import check
from intents.query.errors import InvalidQueryError
from intents.query.serialization import decode, dump, encode, load
from intents.query.tree import And, Answer, Column, DateUnit, Not, Query, Sort
from tests.intents.query.helpers import COUNT, entity, schema_of, where


def test_values_get_their_types_back_from_their_fields(shop):
    schema = schema_of("boss")
    parts = (
        where("number", "equals", "007", "2025-03-01"),
        where("product__price", "between", Decimal("0.10"), 5),
        where("placed_at", "greater", datetime(2025, 3, 1, 9, 30, tzinfo=UTC)),
        Not(where("due_on", "equals", date(2025, 4, 1))),
        where("is_paid", "equals", False),
    )
    groups = (Column("placed_at", DateUnit.MONTH),)
    query = Query(entity(schema, "order"), And(parts), groups=groups, order=(Sort(COUNT, True),), purpose=Answer())
    assert check(schema, decode(encode(query))) == check(schema, load(dump(query))) == query


def test_a_bookmarked_link_keeps_its_meaning():
    assert decode("I2hhcUZ-gR44PvRyMotLsNiPYVFxSWJJaTFW60BhB4yD2NraWgA") == Query(
        "shop.order.list", where("status", "equals", "open")
    )


def nested(levels):
    condition = {"kind": "nonsense"}
    for _ in range(levels):
        condition = {"kind": "or", "parts": [condition]}
    return {"version": 1, "query": {"subject": "a", "where": condition}}


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (None, "malformed"),
        ({"version": 2, "query": {"subject": "a"}}, "version"),
        ({"version": 1, "query": {"subject": "a", "sql": "x"}}, "query.sql"),
        ({"version": 1, "query": {"subject": "a", "limit": float("nan")}}, "cannot be read"),
        ({"version": 1, "query": {"subject": "a" * 70_000}}, "too large"),
        (nested(14), "malformed"),
        (nested(100), "nested too deeply"),
    ],
)
def test_bad_json_is_refused(data, said):
    with pytest.raises(InvalidQueryError, match=said):
        load(data)


def test_bad_text_is_refused():
    def packed(data):
        return urlsafe_b64encode(zlib.compress(data, wbits=-15)).decode()

    for text in ["", "é", "a", encode(Query("a"))[:-4], packed(b"\xff"), packed(b"[" * 50_000), packed(b" " * 10**7)]:
        with pytest.raises(InvalidQueryError):
            decode(text)
