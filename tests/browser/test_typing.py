"""Nothing that she types is lost, and nothing of hers is left for the next user."""

import pytest
from playwright.sync_api import expect

from demo.models import Project

pytestmark = pytest.mark.browser


def test_keys_typed_before_the_modules_arrive(open_tab):
    tab, held = open_tab(), []
    tab.sign_in("admin")
    tab.page.route("**/usher/usher.js", lambda route: held.append(route), times=1)
    tab.page.goto(f"{tab.site}/admin/", wait_until="commit")
    tab.page.locator("#content").wait_for()
    tab.press("Control+k")
    tab.page.keyboard.type("advanced coursesx")
    tab.press("Backspace", "Enter")
    held[0].continue_()
    expect(tab.note).to_contain_text("Courses level: Advanced")


def test_drafts_outlive_reloads_hand_overs_and_failures(open_tab):
    tab, held = open_tab("admin"), []
    page, chat = tab.page, tab.chat
    tab.ask()
    tab.message.fill("a draft")
    tab.type("how many teachers")
    page.reload()
    expect(tab.input).to_have_value("how many teachers")
    tab.press("Shift+Enter")
    expect(chat.locator(".values")).to_be_visible()
    expect(tab.message).to_have_value("a draft")

    page.route("**/graphql/", lambda route: held.append(route), times=1)
    tab.say("how many projects")
    expect(chat.locator(".waiting")).to_be_visible()
    tab.message.fill("the next one")
    held[0].abort()
    expect(chat.locator(".unsent")).to_contain_text("how many projects")
    tab.audit()
    page.reload()
    chat.get_by_role("button", name="Send again").click()
    expect(chat.locator(".values dd").nth(1)).to_have_text(str(Project.objects.count()))
    expect(chat.locator(".unsent")).to_have_count(0)
    expect(tab.message).to_have_value("the next one")

    # She signs out in another tab, and comes back to this one.
    page.context.clear_cookies(name="sessionid")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(chat.get_by_role("alert")).to_contain_text("You are signed out")
    expect(chat).not_to_contain_text("how many")
    expect(chat.get_by_role("status")).to_be_empty()


def test_a_form_with_edits_is_left_only_if_she_agrees(open_tab):
    tab = open_tab("admin", f"/admin/school/project/{Project.objects.get(name='Apollo').pk}/change/")
    tab.page.locator(".select2-selection__choice__remove").first.click()
    tab.replies += [False, True]
    with tab.page.expect_event("dialog"):
        tab.enter("teachers")
    expect(tab.input).to_have_value("teachers")
    assert "/project/" in tab.page.url
    tab.press("Enter")
    expect(tab.note).to_contain_text("Teachers")
    assert tab.replies == []


def test_the_welcome_leads_to_every_function(open_tab):
    tab = open_tab("admin")
    functions = [{"title": f"Task {number}"} for number in range(9)]
    tab.page.route("**/graphql/", lambda route: route.fulfill(json={"data": {"functions": functions}}))
    tab.ask()
    tab.chat.get_by_role("button", name="Show all 9").click()
    tab.chat.get_by_role("button", name="Task 8").click()
    expect(tab.message).to_have_value("Task 8 ")
