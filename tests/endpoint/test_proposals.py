"""An agent proposes, and the user confirms on the call's own page."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from assistant.models import FunctionCall
from demo.models import Course, Project
from tests.endpoint.agent import Agent
from tests.endpoint.test_queries import ORDERS, compare, document
from tests.shop.models import Order
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("with_tokens")

NOTE = {"name": "add_project_note", "arguments": {"project": "Apollo", "note": "<b>Moved</b>"}}
PAY = {"kind": "set_fields", "assignments": [{"field": "is_paid", "values": [{"value": True}]}]}


def notes():
    return Project.objects.get(name="Apollo").notes


def test_a_function_with_no_confirmation_waits_for_its_own_user(indexed_school, api):
    agent, user = Agent("admin", "all"), api("admin")
    assert NOTE["name"] in {function["name"] for function in agent.call("list_functions", search="note")["functions"]}
    proposal = agent.call("propose_call", **NOTE)
    url, confirm = proposal["url"], {"option": "confirm"}
    assert proposal["status"] == "AWAITING_CONFIRMATION"

    page = user.get(url)
    assert ("&lt;b&gt;Moved" in page.text, page["X-Frame-Options"]) == (True, "DENY")
    forged = Client(enforce_csrf_checks=True)
    forged.cookies = user.cookies
    assert forged.post(url, confirm).status_code == 403
    assert Client(headers={"Authorization": f"Bearer {agent.secret}"}).post(url, confirm).status_code == 403
    assert Client().post(url, confirm).url.startswith("/admin/login/?next=/usher/calls/")
    assert api("registrar").post(url, confirm).status_code == 404
    assert Agent("registrar").error("get_proposal", id=proposal["id"])["code"] == "NOT_FOUND"
    assert "Moved" not in notes()

    for _twice in range(2):
        assert "The note was added" in user.post(url, confirm, follow=True).text
    outcome = agent.call("get_proposal", id=proposal["id"])
    assert (outcome["status"], outcome["response"]["message"]) == ("DONE", "The note was added to Apollo.")
    assert notes().count("Moved") == 1


def test_a_call_that_is_dismissed_or_late_does_nothing(indexed_school, api):
    agent, course = Agent("richard"), Course.objects.filter(teacher__first_name="Richard", is_cancelled=False).first()
    assert agent.error("propose_call", **NOTE)["code"] == "NOT_FOUND"
    dismissed, late = (agent.call("propose_call", name="cancel_course", arguments={"course": course.pk}) for _ in "ab")
    FunctionCall.objects.filter(pk=late["id"]).update(expires_at=timezone.now() - timedelta(seconds=1))
    api("richard").post(dismissed["url"], {"dismiss": ""})
    api("richard").post(late["url"], {"option": "keep"})
    assert [agent.call("get_proposal", id=one["id"])["status"] for one in (dismissed, late)] == ["CANCELLED", "EXPIRED"]
    assert not Course.objects.get(pk=course.pk).is_cancelled


def test_a_user_outside_the_admin_can_confirm(indexed_school, api):
    user_with("outsider", "change_project", is_staff=False)
    url = Agent("outsider").call("propose_call", **NOTE)["url"]
    assert "/admin/school/" not in api("outsider").get(url).text
    api("outsider").post(url, {"option": "confirm"})
    assert "Moved" in notes()


def test_a_change_reaches_only_her_rows_once_she_confirms(shop, api, settings):
    def unpaid():
        return set(Order.objects.filter(is_paid=False).values_list("number", flat=True))

    agent, query = Agent("clerk"), document(ORDERS, compare("status", said="open"), purpose=PAY)
    assert agent.error("propose_change", query=query)["code"] == "NOT_FOUND"
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    user_with("viewer", "view_order")
    assert Agent("viewer").result("propose_change", query=query).is_error
    assert "purpose" in agent.error("propose_change", query=document(ORDERS))["message"]
    vague = document(ORDERS, compare("customer", said="Quill"), purpose=PAY)
    assert agent.call("propose_change", query=vague)["status"] == "NEEDS_INPUT"
    assert not FunctionCall.objects.exists()

    assert "is_paid" in agent.call("describe_subject", subject=ORDERS)["changes"]["writableFields"]
    proposal = agent.call("propose_change", query=query)
    assert (proposal["change"]["rowCount"], unpaid()) == (2, {"N101", "N103", "N104"})
    assert "N103 for Mina Park" in api("clerk").get(proposal["url"]).text
    api("clerk").post(proposal["url"], {"option": "confirm"})
    assert (agent.call("get_proposal", id=proposal["id"])["status"], unpaid()) == ("DONE", {"N104"})
