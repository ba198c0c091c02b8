"""The typed query in the API."""

import json
import random

import pytest
from jsonschema import validate

from intents.log import recent_requests
from intents.models import LoggedRequest
from realms.models import Realm
from tests.shop.asking import caller, visit
from tests.shop.models import Customer, Order

pytestmark = pytest.mark.usefixtures("shop")

FIELDS = """status url query isCommand unresolved { reason } parameters { value feedback }
    clarification { id options { id label } } result { summary rows { value text } }"""
RUN = f"query ($typed: JSON!, $answers: [AnswerInput!]) {{ runQuery(query: $typed, answers: $answers) {{ {FIELDS} }} }}"
ORDERS, CUSTOMERS = "shop.order.list", "shop.customer.list"
COUNT = {"columns": [{"kind": "measure"}], "purpose": {"kind": "answer"}}


def document(subject, where=None, **rest):
    return {"version": 1, "query": {"subject": subject, "where": where, **rest}}


def compare(path, operator="equals", **value):
    return {"kind": "compare", "path": path, "operator": operator, "values": [value]}


def run(client, query, **variables):
    response = client.run(RUN, typed=query, **variables)
    assert "errors" not in response
    return response["data"]["runQuery"]


def refusal(client, query):
    (error,) = client.run(RUN, typed=query)["errors"]
    assert error["extensions"]["code"] == "BAD_INPUT"
    return error["message"]


def rows_at(url):
    return set(visit("clerk", url).context["cl"].queryset)


def test_a_sentences_query_can_be_edited_and_run_again(api):
    clerk = api("clerk")
    data = clerk.run('{ querySchema resolveIntent(text: "shipped orders") { url query } }')["data"]
    query = data["resolveIntent"]["query"]
    validate(query, data["querySchema"])
    assert run(clerk, query)["url"] == data["resolveIntent"]["url"]

    query["query"]["where"]["values"] = [{"value": "open"}]
    still_open = rows_at(run(clerk, query)["url"])
    assert {order.status for order in still_open} == {"open"}
    query["query"] |= COUNT
    assert run(clerk, query)["result"]["rows"][0][0]["value"] == len(still_open)

    before = Order.objects.count()
    run(clerk, document(ORDERS, purpose={"kind": "delete"}))
    assert Order.objects.count() == before


def test_text_that_is_no_stored_value_is_read_as_words(api):
    clerk = api("clerk")
    for condition, numbers in [
        (compare("status", value="Shipped"), {"N100"}),
        (compare("customer", value="Ada"), {"N100", "N101"}),
    ]:
        assert {order.number for order in rows_at(run(clerk, document(ORDERS, condition))["url"])} == numbers
    assert run(clerk, document(ORDERS, compare("status", value="mislaid"), **COUNT))["status"] == "NEEDS_INPUT"


def test_a_key_is_sealed_for_its_user_and_its_field(api):
    clerk, asked = api("clerk"), document(ORDERS, compare("customer", said="Mina"))
    question = run(clerk, asked)["clarification"]
    answer = run(clerk, asked, answers=[{"clarificationId": question["id"], "optionId": question["options"][0]["id"]}])
    (value,) = answer["query"]["query"]["where"]["values"]

    assert (value["value"][:7], value["said"]) == ("sealed:", "Mina")
    assert run(clerk, answer["query"])["url"] == answer["url"]
    assert "sealed value" in refusal(api("boss"), answer["query"])
    assert "sealed value" in refusal(clerk, document(ORDERS, compare("product", **value)))


def test_a_protected_description_is_not_spelled_out_wherever_it_is_moved(api):
    Realm.objects.filter(name="att:shop.customer").update(feedback="extracted_description")
    Customer.objects.filter(first_name="José").update(last_name="Quill Ferreira")
    clerk = api("clerk")
    first = run(clerk, document(CUSTOMERS, compare("last_name", said="Ferreira")))
    sealed = {"value": first["query"]["query"]["where"]["values"][0]["value"]}
    again = run(clerk, document(CUSTOMERS, compare("last_name", **sealed)))
    assert [customer.first_name for customer in rows_at(again["url"])] == ["José"]

    assignment = {"kind": "set_fields", "assignments": [{"field": "last_name", "values": [sealed]}]}
    moved = [
        document(CUSTOMERS, compare("last_name", "contains", **sealed)),
        document(CUSTOMERS, compare("last_name", "greater", **sealed), **COUNT),
        document(CUSTOMERS, compare("city", **sealed)),
        document(CUSTOMERS, compare("", said="Ada"), purpose=assignment),
    ]
    assert "Quill" not in json.dumps([first, again, *(clerk.run(RUN, typed=query) for query in moved)])


def test_what_is_hidden_malformed_or_too_large_is_refused(api):
    clerk, deep = api("clerk"), compare("status", value="open")
    for _ in range(12):
        deep = {"kind": "not", "part": deep}
    names = {"kind": "or", "parts": [compare("customer", said=f"Name {number}") for number in range(21)]}
    for query, told in [
        (document(CUSTOMERS, compare("api_token", "contains", value="a")), "no field “api_token”"),
        (document(CUSTOMERS, columns=[{"path": "api_token"}], purpose={"kind": "answer"}), "no field “api_token”"),
        (document("auth.user.list"), "no list"),
        (document(ORDERS, compare("quantity", value="many")), "cannot hold"),
        (document(ORDERS, compare("number", said="a\0")), "cannot be stored"),
        (document(ORDERS, having=[BOUND], purpose={"kind": "delete"}), "need the purpose"),
        (document(ORDERS, columns=[{"kind": "measure", "function": "avg"}]), "'average'"),
        (document(ORDERS, deep), "too large"),
        (document(ORDERS, names), "only in words"),
        ({**document(ORDERS), "version": 2}, "version"),
    ]:
        assert told in refusal(clerk, query)

    hidden = Customer.objects.create(first_name="Hid", last_name="Den", owner="someone")
    by_key = [run(clerk, document(ORDERS, compare("customer", value=key))) for key in (hidden.pk, hidden.pk + 1)]
    assert by_key[0] == by_key[1]
    assert by_key[0]["status"] == "NEEDS_INPUT"


def test_the_log_gets_no_conditions_and_the_bar_no_sentence(api):
    run(api("clerk"), document(ORDERS, compare("customer", said="Ada"), **COUNT))
    (entry,) = LoggedRequest.objects.all()
    assert (entry.interpreter, entry.resolver, entry.outcome) == ("query", ORDERS, "resolved")
    assert "orders" in entry.text
    assert "Ada" not in entry.text
    assert recent_requests(caller("clerk")) == []


TOTAL = {"kind": "measure", "function": "sum", "path": "quantity", "times": "product__price"}
BOUND = {"measure": {"function": "greatest", "path": "due_on"}, "operator": "greater", "values": [{"said": "2024"}]}
EITHER = [compare("customer", said="Ada"), {"kind": "not", "part": compare("placed_at", "less", value="2025-03-02")}]
INNER = {"subject": ORDERS, "columns": [{"kind": "measure", "function": "average", "path": "quantity"}]}
SEEDS = [
    document(ORDERS, {"kind": "or", "parts": EITHER}, order=[{"key": {"path": "number"}}], limit=2, is_single=False),
    document(ORDERS, **COUNT | {"columns": [TOTAL]}, groups=[{"path": "placed_at", "unit": "week"}], having=[BOUND]),
    document(CUSTOMERS, {"kind": "related", "path": "order", "where": compare("size", value="bulk"), "bound": BOUND}),
    document(ORDERS, {"kind": "compare_query", "path": "quantity", "operator": "less", "query": INNER}, **COUNT),
    document(ORDERS, {"kind": "compare_fields", "path": "due_on", "operator": "less", "other": "placed_at"}, **COUNT),
    document(CUSTOMERS, {"kind": "page_filter", "key": "o", "values": ["1"]}, purpose={"kind": "open", "page": "list"}),
    document(CUSTOMERS, {"kind": "search", "text": "Ada"}, purpose={"kind": "run_action", "name": "x"}, is_single=True),
    document(
        ORDERS, purpose={"kind": "set_fields", "assignments": [{"field": "status", "values": [{"said": "open"}]}]}
    ),
]
ODD = [None, True, -1, 10**30, 0.5, "", "\0", "__", "sealed:x", "0001-01-01", "api_token", "product__tags", [], {}]
OTHERS = {"operator": ["between", "contains", "empty"], "function": ["count", "distinct"], "page": ["view", "password"]}


def places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from places(node[key])


def mutated(dice):
    """One of the seeds, with a few parts swapped for odd values or for other seeds' parts of the same name."""
    query = json.loads(json.dumps(dice.choice(SEEDS)))
    for _ in range(dice.randint(1, 3)):
        node, key = dice.choice(list(places(query["query"])))
        alike = [other[name] for other, name in places(SEEDS) if name == key] + OTHERS.get(key, [])
        node[key] = json.loads(json.dumps(dice.choice(alike if dice.random() < 0.7 else ODD)))
    return query


def test_no_mutated_query_fails_or_shows_what_is_hidden(api, caplog):
    clerk, dice = api("clerk"), random.Random(0)
    for query in (mutated(dice) for _ in range(40)):
        told = json.dumps(clerk.run(RUN, typed=query))
        assert not caplog.records, query
        assert not [word for word in ("INTERNAL_ERROR", "hush", "Veil", "N104") if word in told], query
