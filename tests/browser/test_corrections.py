"""The one list of offers, and the chips that correct a guess."""

import pytest
from playwright.sync_api import expect

from assistant.models import FunctionCall
from demo.models import Course, Project

pytestmark = pytest.mark.browser


def keys(**conditions):
    return sorted(Course.objects.filter(**conditions).values_list("pk", flat=True))


def test_chips_are_changed_and_removed_and_an_edited_request_keeps_nothing_of_its_page(open_tab):
    tab = open_tab("admin", "/admin/school/course/?is_online__exact=1")
    tab.type("only the advanced ones taught by Richard")
    expect(tab.chips).to_have_text(["online: yes", "level: Advanced", "teacher: Richard Hale"])
    tab.bar.get_by_role("button", name="Remove online: yes").click()
    expect(tab.chips).to_have_count(2)
    tab.bar.get_by_role("button", name="Change level: Advanced").click()
    tab.audit()
    tab.options.filter(has_text="Intermediate").click()
    expect(tab.chips).to_have_text(["level: Intermediate", "teacher: Richard Hale"])
    tab.bar.get_by_role("button", name="Change teacher").click()
    tab.enter("Ellison")
    expect(tab.note).to_contain_text("teacher: Margaret Ellison")
    assert sorted(tab.rows()) == keys(level="intermediate", teacher__last_name="Ellison") != []

    tab.visit("/admin/")
    tab.enter("advanced courses taught by Richard")
    tab.note.get_by_role("button", name="Edit request").click()
    tab.press(*["Backspace"] * len(" taught by Richard"))
    expect(tab.chips).to_have_text(["level: Advanced"])
    tab.press("Enter")
    expect(tab.note.locator(".chip")).to_have_text(["level: Advanced"])
    assert sorted(tab.rows()) == keys(level="advanced")


def test_enter_runs_the_function_that_was_shown_and_its_reply_has_a_link(open_tab):
    tab = open_tab("admin")
    tab.ask("Add a note to Aurora")  # Its question must not take the next sentence for the note.
    expect(tab.chat.locator(".bubble.ours")).to_contain_text("?")
    tab.type("summarize project Apollo")
    expect(tab.selected).to_contain_text("Summarize project")
    tab.bar.get_by_role("button", name="Change project: Apollo").click()
    tab.type("Beacon")
    expect(tab.chips).to_have_text(["project: Beacon"])
    assert not FunctionCall.objects.exists()
    tab.press("Enter")
    expect(tab.chat).to_contain_text("Beacon is")
    tab.chat.get_by_role("link", name="Open the project").click()
    expect(tab.page).to_have_url(f"{tab.site}/admin/school/project/{Project.objects.get(name='Beacon').pk}/change/")
    assert [call.name for call in FunctionCall.objects.all()] == ["summarize_project"]
