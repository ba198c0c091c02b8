import json
import re

import pytest
from playwright.sync_api import expect

from assistant.conversations import history
from assistant.models import Conversation, FunctionCall, Turn
from demo.models import Course, Project
from tests.browser.tab import PHONE

pytestmark = pytest.mark.browser

ON_HOLD = "set the status of project Apollo to on hold"


def test_a_conversation_and_its_confirmations_outlive_page_loads(open_tab):
    tab = open_tab("admin", viewport={"width": 1400, "height": 800})
    page, chat, apollo = tab.page, tab.chat, Project.objects.get(name="Apollo")
    tab.type("show project Apollo")
    tab.options.filter(has_text="Ask the assistant").click()
    expect(page).to_have_url(re.compile(f"/project/{apollo.pk}/"))
    expect(tab.note).to_contain_text("Apollo")
    expect(tab.message).to_be_focused()
    assert page.locator("#container").bounding_box()["width"] <= chat.bounding_box()["x"]

    tab.say(ON_HOLD)
    expect(chat.get_by_role("button", name="Confirm")).to_be_visible()
    tab.visit("/admin/")
    call = chat.get_by_role("group", name="Set project status")
    expect(call.locator(".chip")).to_have_text(["project: Apollo", "status: On hold"])
    expect(call.locator(".primary")).to_have_text("Confirm")
    tab.audit()
    assert Project.objects.get(pk=apollo.pk).status == apollo.status != "on_hold"
    call.get_by_role("button", name="Confirm").click()
    expect(call).to_contain_text("Done")
    expect(call.get_by_role("button")).to_have_count(0)
    expect(chat.get_by_role("status")).to_contain_text("is now “On hold”")
    expect(chat.get_by_role("button", name="Reload the page")).to_be_visible()
    assert Project.objects.get(pk=apollo.pk).status == "on_hold"

    calls, course = (
        chat.get_by_role("group", name="Cancel course"),
        Course.objects.filter(name="Literature and Analysis"),
    )
    for count in (1, 2):
        tab.say("cancel course Literature and Analysis")
        expect(calls).to_have_count(count)
    expect(calls.first).to_contain_text("Not done")
    expect(calls.get_by_role("button")).to_have_text(
        ["Cancel and withdraw its students", "Cancel and keep its enrollments", "Dismiss"]
    )
    expect(calls.locator(".primary")).to_have_text("Cancel and withdraw its students")
    calls.get_by_role("button", name="Dismiss").click()
    expect(calls.last).to_contain_text("Not done")
    assert not course.get().is_cancelled
    tab.say("cancel course Literature and Analysis")
    expect(calls).to_have_count(3)
    tab.say("yes")
    expect(chat).to_contain_text("press one of the buttons")
    calls.get_by_role("button", name="Cancel and keep").click()
    expect(calls.last).to_contain_text("Done")
    assert course.get().is_cancelled
    assert FunctionCall.objects.get(name="cancel_course", status="done").option == "keep"

    conversation = Conversation.objects.get()
    for _filler in range(history.PAGE_SIZE):
        history.append(conversation, Turn(text="more", reply="And more."))
    chat.get_by_role("button", name="New conversation").click()
    expect(chat.get_by_role("button", name="Add project note")).to_be_visible()
    chat.get_by_role("button", name="Conversations").click()
    chat.get_by_role("button", name=re.compile("^show project Apollo")).click()
    chat.get_by_role("button", name="Show earlier messages").click()
    expect(chat.locator(".turn")).to_have_count(conversation.turn_count)
    tab.audit()
    chat.get_by_role("button", name="Conversations").click()
    chat.get_by_role("button", name="Delete “show project Apollo”").click()
    tab.audit()
    chat.get_by_role("button", name="Delete", exact=True).click()
    expect(chat).to_contain_text("no conversations")
    assert not Conversation.objects.exists()

    tab.press("Escape")
    expect(chat).to_be_hidden()
    expect(page.get_by_role("button", name="Assistant", exact=True)).to_be_focused()


def test_waiting_failing_and_signing_out_on_a_phone(open_tab):
    tab = open_tab("admin", viewport=PHONE)
    page, chat, held = tab.page, tab.chat, []
    page.get_by_role("button", name="Assistant", exact=True).click()
    expect(chat).to_contain_text("What would you like to do?")
    page.route("**/graphql/", lambda route: held.append(route), times=1)
    tab.say("edit student Smith")
    expect(chat.locator(".waiting")).to_be_visible()
    tab.audit()
    held[0].fulfill(status=502, body="<h1>Bad gateway</h1>")
    expect(chat.get_by_role("alert")).to_contain_text("Something went wrong")
    expect(tab.message).to_have_value("edit student Smith")
    chat.get_by_role("button", name="Try again").click()
    expect(chat.get_by_role("button", name="Emma Smith")).to_be_visible()
    expect(tab.message).to_have_value("")

    # The open question comes back on another page. The panel then gets out of the way of the page that it opens.
    tab.visit("/admin/school/")
    page.get_by_role("button", name="Assistant", exact=True).click()
    chat.get_by_role("button", name="Emma Smith").click()
    expect(tab.note).to_contain_text("Emma Smith")
    expect(chat).to_be_hidden()

    page.get_by_role("button", name="Assistant", exact=True).click()
    expect(chat.locator(".turn")).to_have_count(2)
    page.context.clear_cookies(name="sessionid")
    tab.say("teachers")
    expect(chat.get_by_role("alert")).to_contain_text("You are signed out")
    expect(chat.locator(".turn")).to_have_count(0)
    tab.audit()
    tab.sign_in("admin")
    with page.expect_navigation():
        chat.get_by_role("button", name="Sign in").click()
    page.get_by_role("button", name="Assistant", exact=True).click()
    expect(chat.locator(".turn")).to_have_count(2)
    expect(tab.message).to_have_value("teachers")


def test_nothing_stored_reaches_the_next_user(open_tab):
    tab = open_tab("admin")
    page = tab.page
    tab.type(ON_HOLD)
    tab.press("Shift+Enter")
    expect(tab.chat.get_by_role("button", name="Confirm")).to_be_visible()

    # Her session ends between Enter and the page, so the note is still waiting when someone else signs in.
    page.route("**/student/**", lambda route: route.fulfill(body="Sign in"), times=1)
    tab.type("edit student Emma Smith")
    tab.press("Enter")
    expect(page.locator("body")).to_have_text("Sign in")
    stored = json.loads(page.evaluate("sessionStorage.usher"))
    assert stored["note"]
    assert stored["conversationId"]

    tab.sign_in("registrar")
    tab.visit(stored["note"]["path"])
    page.get_by_role("button", name="Assistant", exact=True).click()
    expect(tab.chat).to_contain_text("What would you like to do?")
    expect(tab.note).to_have_count(0)
    assert not re.search(f"Emma|{stored['conversationId']}", page.evaluate("JSON.stringify(sessionStorage)"))
