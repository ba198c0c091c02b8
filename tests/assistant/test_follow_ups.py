"""What a conversation keeps of its queries. The readings are built by hand, so that no wording matters."""

from dataclasses import replace

import pytest

from assistant.models import Conversation, Turn
from intents import resolution
from intents.models import LoggedRequest
from intents.pipeline.readings import Interpretation, Verdict
from intents.query.serialization import load
from intents.query.tree import Answer, Column, Measure, Open, Page, Query, Value, all_of
from realms.models import Realm
from tests.assistant.client import Assistant
from tests.shop.asking import reading, where

ORDERS, CUSTOMERS = "shop.order.list", "shop.customer.list"


def narrowed(inquiry, condition):
    return replace(inquiry.previous, where=all_of(inquiry.previous.where, condition))


SENTENCES = {
    "how many orders of Ada": lambda _inquiry: Query(ORDERS, where("customer", "Ada"), (Measure(),), purpose=Answer()),
    "by status": lambda inquiry: replace(inquiry.previous, groups=(Column("status"),)),
    "only unpaid": lambda inquiry: narrowed(inquiry, where("is_paid", False)),
    "only Quill's": lambda inquiry: narrowed(inquiry, where("customer", "Quill")),
    "customers in lisbon": lambda _inquiry: Query(CUSTOMERS, where("city", "lisbon")),
    "only Ada": lambda inquiry: narrowed(inquiry, where("first_name", "Ada")),
    "open N102": lambda _inquiry: Query(ORDERS, where("", "N102"), purpose=Open(Page.VIEW)),
    "its history": lambda inquiry: Query(
        ORDERS, where("", Value(inquiry.context.records[0].key, "its")), purpose=Open(Page.HISTORY)
    ),
}


@pytest.fixture
def clerk(shop, api, monkeypatch):
    def interpret(inquiry):
        if not (query := SENTENCES.get(inquiry.sentence.text)):
            return Interpretation(Verdict.NOTHING, ())
        return Interpretation(Verdict.SURE, (reading(inquiry, query(inquiry)),))

    monkeypatch.setattr(resolution, "interpret", interpret)
    return Assistant(api("clerk").run)


def test_an_answer_keeps_its_shape_through_follow_ups_and_no_figure_is_stored(clerk):
    first = clerk.say("how many orders of Ada")
    assert first["reply"] == "Number of orders where customer is Ada Quill."
    grouped = clerk.say("by status", url=f"http://testserver{first['url']}")
    assert grouped["reply"] == "Number of orders by status, over 2 orders where customer is Ada Quill."
    assert "by status, over 1 order where customer is Ada Quill and paid is" in clerk.say("only unpaid")["reply"]

    stored = Turn.objects.get(number=2)
    assert stored.reply == "Number of orders by status, over orders where customer is Ada Quill."
    assert (load(stored.query).groups, stored.row_count) == ((Column("status"),), None)
    assert LoggedRequest.objects.earliest("id").masked_text == "how many orders of customer"

    elsewhere = clerk.say("only unpaid", url="/stock/shop/order/?quantity__gte=11")
    assert elsewhere["reply"] == "Orders (quantity is at least 11; paid: no): 1 row."


def test_a_question_and_a_record_leave_the_list_to_follow_up_on(clerk):
    assert clerk.say("only Quill's", url="/stock/shop/order/?status__exact=open")["clarification"]
    assert clerk.say("1")["reply"] == "Orders (status: Open; customer: Ada Quill): 1 row."
    record = clerk.say("open N102")["url"]
    assert clerk.say("its history")["url"] == record.replace("change", "history")
    assert clerk.say("only unpaid")["reply"] == "Orders (status: Open; customer: Ada Quill; paid: no): 1 row."


def test_a_protected_value_is_remembered_only_by_its_rows(clerk):
    Realm.objects.filter(name="att:shop.customer.city").update(feedback="extracted_description")
    assert (clerk.say("customers in lisbon")["rowCount"], clerk.say("only Ada")["rowCount"]) == (2, 1)
    assert "Lisbon" not in repr([*Conversation.objects.values(), *Turn.objects.values()])
