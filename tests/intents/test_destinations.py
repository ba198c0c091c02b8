"""Where a query leads: a list, one record's page, an answer or a question."""

from dataclasses import replace

import pytest

from intents import resolution
from intents.pipeline.clarifications import Answer
from intents.pipeline.readings import Interpretation, Unresolved, Verdict
from intents.query import tree
from intents.query.tree import And, Assignment, Column, Measure, Open, Or, Page, Query, Sort, Value
from realms.lookup.timeouts import TimeLimit
from tests.shop.asking import ask_for, caller, form_of, labels, listed, page, reading, where
from tests.shop.models import Customer, Order
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")

ORDERS, CUSTOMERS = "shop.order.list", "shop.customer.list"
VIEW = Open(Page.VIEW)
COUNT = Query(ORDERS, columns=(Measure(),), purpose=tree.Answer())


def one(subject, condition, purpose=VIEW, **fields):
    return Query(subject, condition, purpose=purpose, is_single=True, **fields)


def typed(asked, text):
    return [Answer(asked.clarification.id, text=text)]


def opened(answer):
    return str(page(answer).context["original"]).split()[0]


def cells(answer):
    return [[cell.text for cell in row] for row in answer.result.rows(10)]


def test_a_name_that_fits_nothing_leaves_a_list_its_other_conditions_and_stops_anything_else():
    condition = And((Or((where("customer", "Oswald"), where("quantity", 1))), where("status", "open")))
    answer = ask_for("clerk", Query(ORDERS, condition))
    assert (answer.url, [item.text for item in answer.unresolved]) == (
        "/stock/shop/order/?status__exact=open",
        ["Oswald"],
    )

    for query in (replace(COUNT, where=condition), Query(ORDERS, condition, purpose=tree.Delete())):
        asked = ask_for("clerk", query)
        assert (asked.status.name, asked.url, asked.result, asked.query) == ("NEEDS_INPUT", None, None, None)
        assert "“Oswald”" in asked.clarification.question
    asked = ask_for("clerk", replace(COUNT, where=condition))
    assert cells(ask_for("clerk", replace(COUNT, where=condition), answers=typed(asked, "Ada"))) == [["1"]]
    assert "“urgent”" in ask_for("clerk", COUNT, unresolved=(Unresolved("urgent", ""),)).clarification.question


def test_a_proposed_key_is_authorized_again():
    oswald, ada = (Customer.objects.get(first_name=name).pk for name in ("Oswald", "Ada"))
    assert ask_for("clerk", Query(ORDERS, where("customer", Value(oswald, "him")))).url == "/stock/shop/order/"
    either = where("customer", Value(said="someone", options=(oswald, ada)))
    assert [order.number for order in listed(ask_for("clerk", Query(ORDERS, either)))] == ["N100", "N101"]
    assert ask_for("clerk", one(CUSTOMERS, where("", Value(oswald, "him")))).status.name == "NEEDS_INPUT"


def test_one_record_is_opened_asked_about_or_reported_missing():
    answer = ask_for("clerk", one(ORDERS, where("quantity", 3)))
    assert (opened(answer), answer.intent.name) == ("N102", "shop.order.display")
    assert [(a.slot.name, a.feedback) for a in answer.arguments] == [("_record", "N102 for José Quill")]

    largest = one(ORDERS, None, order=(Sort(Column("quantity"), is_descending=True),), limit=1)
    assert opened(ask_for("clerk", largest)) == "N103"
    assert opened(ask_for("clerk", one(CUSTOMERS, And((where("", "Quill"), where("city", "Porto")))))) == "José"

    missing = ask_for("clerk", one(ORDERS, where("number", Value("N104", "N104"))))
    assert missing.clarification.question.startswith("No order matches “N104”")
    several = one(ORDERS, where("status", "open"))
    asked = ask_for("clerk", several)
    assert labels(asked) == ["N101 for Ada Quill", "N103 for Mina Park"]
    assert opened(ask_for("clerk", several, answers=typed(asked, "2"))) == "N103"
    third = Order.objects.get(number="N102").pk
    assert ask_for("clerk", several, answers=typed(asked, str(third))).url is None


def test_a_records_other_pages_need_their_own_resolver():
    history = ask_for("clerk", one(ORDERS, where("", "N101"), Open(Page.HISTORY)))
    assert page(history).resolver_match.url_name == "shop_order_history"
    password = ask_for("boss", one("auth.user.list", where("", "clerk"), Open(Page.PASSWORD)))
    assert (page(password).resolver_match.url_name, opened(password)) == ("auth_user_password_change", "clerk")

    viewer = user_with("viewer", "view_order")
    for user, purpose in [(viewer, Open(Page.CHANGE)), (viewer, tree.Delete()), ("boss", Open(Page.PASSWORD))]:
        refused = ask_for(user, one(ORDERS, where("", "N101"), purpose))
        assert (refused.status.name, len(refused.unresolved)) == ("NO_MATCH", 1)
    assert ask_for("clerk", one(ORDERS, where("", "N100"), Open(Page.CHANGE))).url is None, "it is locked"


def test_namesakes_are_told_apart_in_a_filter_too():
    query = Query(ORDERS, where("customer", "Mina Park"))
    assert sorted(labels(ask_for("clerk", query))) == ["Mina Park", "Mina Park (Lisbon)"]
    Customer.objects.filter(first_name="Mina").update(city="", region=None)
    Order.objects.filter(number="N103").delete()
    assert len(set(labels(ask_for("clerk", query)))) == 2


def test_an_answer_links_to_its_record_or_its_rows():
    city = ask_for("clerk", one(CUSTOMERS, where("", "Ada"), tree.Answer(), columns=(Column("city"),)))
    assert (cells(city), opened(city)) == ([["Lisbon"]], "Ada")
    count = ask_for("clerk", replace(COUNT, where=where("is_paid", False)))
    assert (cells(count), len(listed(count))) == ([["2"]], 2)
    unlinked = ask_for("clerk", replace(COUNT, where=where("product__price", 50, op="greater")))
    assert (cells(unlinked), unlinked.url, len(unlinked.unresolved)) == ([["1"]], "/stock/shop/order/", 1)


def test_a_change_only_opens_a_page():
    change = tree.SetFields((Assignment("status", (Value(said="shipped"),)), Assignment("due_on")))
    answer = ask_for("clerk", Query(f"office:{ORDERS}", where("", "N101"), purpose=change))
    assert (form_of(answer)["status"].value(), form_of(answer)["due_on"].value()) == ("shipped", "")
    assert answer.query.purpose.assignments[0].values == (Value("shipped"),)
    deletion = ask_for("clerk", one(ORDERS, where("", "N101"), tree.Delete()))
    assert page(deletion).resolver_match.url_name == "shop_order_delete"

    many = ask_for("clerk", Query(ORDERS, where("status", "open"), purpose=change))
    assert (many.url, many.query.where) == ("/stock/shop/order/?status__exact=open", where("status", Value("open")))
    assert "Nothing is changed" in many.unresolved[0].reason
    assert Order.objects.filter(status="open").count() == 3


def test_a_lookup_that_timed_out_says_so(monkeypatch):
    spent = TimeLimit()
    spent.is_spent = True
    monkeypatch.setattr(TimeLimit, "of", lambda _caller: spent)
    assert "took too long" in ask_for("clerk", one(CUSTOMERS, where("", "Ada"))).clarification.question
    assert "took too long" in ask_for("clerk", Query(ORDERS, where("customer", "Ada"))).unresolved[0].reason


def test_rival_queries_say_how_they_differ_and_an_answer_picks_one(monkeypatch):
    def interpret(inquiry):
        dates = (where(path, "1 April 2025", op="less") for path in ("placed_at", "due_on"))
        queries = [Query(ORDERS, And((where("status", "open"), day))) for day in dates]
        return Interpretation(Verdict.UNSURE, tuple(reading(inquiry, query, 0.5) for query in queries), rivals=2)

    def resolve(*answers):
        return resolution.resolve(caller("clerk").request, "open orders before April", answers=answers)

    monkeypatch.setattr(resolution, "interpret", interpret)
    asked = resolve()
    assert labels(asked) == ["placed at is before April 1, 2025", "due on is before April 1, 2025"]
    assert [(other.title, "due_on__lt" in other.url) for other in asked.alternatives] == [(labels(asked)[1], True)]
    second = Answer(asked.clarification.id, asked.clarification.options[1].id)
    for answer in (second, *typed(asked, "2"), *typed(asked, "the due one")):
        assert resolve(answer).url == asked.alternatives[0].url


def test_rival_changes_say_what_they_would_write(monkeypatch):
    def offered(*queries):
        def interpret(inquiry):
            return Interpretation(Verdict.UNSURE, tuple(reading(inquiry, query, 0.5) for query in queries), rivals=2)

        monkeypatch.setattr(resolution, "interpret", interpret)
        return labels(resolution.resolve(caller("boss").request, "do it"))

    edits = (Assignment("courier", (Value(said="Swift"),)), Assignment("due_on"))
    assert offered(*(Query(ORDERS, where("status", "open"), purpose=tree.SetFields((edit,))) for edit in edits)) == [
        "Orders: set “courier” to Swift Parcels (status is Open)",
        "Orders: clear “due on” (status is Open)",
    ]
    assert offered(Query(ORDERS, where("status", "open")), Query(CUSTOMERS)) == ["Orders (status is Open)", "Customers"]
    assert offered(*(Query(ORDERS, where("status", one), purpose=tree.Delete()) for one in ("open", "shipped"))) == [
        "Orders: delete (status is Open)",
        "Orders: delete (status is Shipped)",
    ]


def test_a_doubtful_query_with_no_rival_says_its_conditions(monkeypatch):
    def interpret(inquiry):
        doubtful = reading(inquiry, Query(ORDERS, where("status", "open")), 0.5)
        return Interpretation(Verdict.UNSURE, (doubtful,), rivals=1)

    monkeypatch.setattr(resolution, "interpret", interpret)
    assert labels(resolution.resolve(caller("clerk").request, "live orders")) == ["Orders (status is Open)"]


def test_words_that_were_left_out_can_be_said_again(monkeypatch):
    def interpret(inquiry):
        if inquiry.sentence.text == "count open orders":
            return Interpretation(Verdict.SURE, (reading(inquiry, replace(COUNT, where=where("status", "open"))),))
        return Interpretation(Verdict.SURE, (reading(inquiry, COUNT, unresolved=(Unresolved("live", ""),)),))

    def resolve(answers=()):
        return resolution.resolve(caller("clerk").request, "count live orders", answers=answers)

    monkeypatch.setattr(resolution, "interpret", interpret)
    asked = resolve()
    assert cells(resolve(typed(asked, "open"))) == cells(resolve(typed(asked, "count open orders"))) == [["2"]]
    assert resolve(typed(asked, "active")).clarification == asked.clarification
