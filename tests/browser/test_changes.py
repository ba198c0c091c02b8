"""A change's card, and what a change does to the page beside the chat."""

import pytest
from playwright.sync_api import expect

from demo.models import Enrollment, Project, Student
from intents import resolution
from intents.pipeline.readings import Interpretation, Reading, Verdict
from intents.query.tree import Delete, Query, RunAction
from tests.browser.tab import MARKUP
from tests.changes.commands import setting, where

pytestmark = pytest.mark.browser


@pytest.fixture
def tab(open_tab, settings, monkeypatch):
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    apollo, interpret = Project.objects.get(name="Apollo"), resolution.interpret
    commands = {
        "mark these as paid": (Enrollment, where("is_paid", False), setting(is_paid=True)),
        "export the contacts of these": (Student, None, RunAction("export_contacts")),
        "set the budget of Apollo to 900": (Project, where("", apollo.pk), setting(budget=900)),
        "delete these": (Student, None, Delete()),
    }

    def read(inquiry):
        if inquiry.sentence.text not in commands:
            return interpret(inquiry)
        model, condition, purpose = commands[inquiry.sentence.text]
        entity = next(name for name in inquiry.schema.entities if inquiry.schema.model(name) is model)
        query = Query(entity, condition, purpose=purpose)
        return Interpretation(Verdict.SURE, (Reading(inquiry.catalog.resolvers[entity], 1, refines=True, query=query),))

    monkeypatch.setattr(resolution, "interpret", read)
    return open_tab("admin", viewport={"width": 1400, "height": 900})


def tick(tab, count):
    for box in tab.page.locator(".action-select").all()[:count]:
        box.check()
    return tab.rows()[:count]


def test_a_command_in_the_bar_changes_the_ticked_rows_and_can_be_undone(tab):
    Student.objects.update(first_name=MARKUP)
    tab.visit("/admin/school/enrollment/?is_paid__exact=0")
    unpaid, ticked = Enrollment.objects.filter(is_paid=False), tick(tab, 7)
    before = set(unpaid.values_list("pk", flat=True))
    tab.type("mark these as paid")
    expect(tab.selected).to_contain_text("Review")
    tab.press("Enter")
    card = tab.chat.get_by_role("group", name="Change 7 enrollments", exact=True)
    expect(card.get_by_role("listitem")).to_contain_text([*[MARKUP] * 5, "and 2 more"])
    tab.audit()

    # The second half of a slow double click finds Undo where Confirm was.
    card.get_by_role("button", name="Confirm").click()
    undo = card.get_by_role("button", name="Undo")
    expect(undo).to_be_enabled()
    assert set(unpaid.values_list("pk", flat=True)) == before - set(ticked)
    sent = len(tab.requests)
    tab.chat.locator(".bubble").first.dispatch_event("click", {"detail": 1, "clientX": 5, "clientY": 5})
    undo.dispatch_event("click", {"detail": 2, "clientX": 6, "clientY": 5})
    assert undo.is_enabled()
    assert len(tab.requests) == sent

    undo.click()
    expect(tab.chat).to_contain_text("Changed back: 7 enrollments.")
    expect(undo).to_have_count(0)
    assert set(unpaid.values_list("pk", flat=True)) == before


def test_an_action_gives_its_file_and_a_lost_reply_repeats_nothing(tab):
    tab.visit("/admin/school/student/")
    ticked = tick(tab, 2)
    tab.page.locator("usher-bar").evaluate("bar => bar.ask('export the contacts of these')")
    with tab.page.expect_download() as download:
        tab.chat.get_by_role("button", name="Confirm").click()
    names = [line.split(",")[1] for line in download.value.path().read_text().splitlines()]
    assert sorted(names) == sorted(Student.objects.filter(pk__in=ticked).values_list("last_name", flat=True))
    tab.say("delete these")
    expect(tab.chat.get_by_role("group", name="Delete 2 students")).to_contain_text("Deleted with it:")

    tab.page.route("**/graphql/", lambda route: (route.fetch(), route.abort()), times=1)
    tab.say('Add a note to Apollo: "only once"')
    tab.chat.get_by_role("button", name="Try again").click()
    expect(tab.chat).to_contain_text("The note was added")
    assert Project.objects.get(name="Apollo").notes.count("only once") == 1


def test_an_open_form_is_reloaded_or_else_warns(tab):
    tab.visit(f"/admin/school/project/{Project.objects.get(name='Apollo').pk}/change/")
    tab.page.locator("usher-bar").evaluate("bar => bar.ask('set the budget of Apollo to 900')")
    tab.chat.get_by_role("button", name="Confirm").click()
    expect(tab.page.locator("#id_budget")).to_have_value("900.00")

    tab.page.locator("#id_name").fill("Apollo II")
    tab.say('Add a note to Aurora: "elsewhere"')
    expect(tab.chat.get_by_role("button", name="Reload the page")).to_be_visible()
    expect(tab.page.locator(".errornote")).to_have_count(0)
    tab.say('Add a note to Apollo: "here"')
    expect(tab.page.locator(".errornote")).to_contain_text("would put the old values back")
    expect(tab.page.locator("#id_name")).to_have_value("Apollo II")
