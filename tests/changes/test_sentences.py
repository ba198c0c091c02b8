"""Commands as they are typed, on the demo."""

import pytest

from demo.models import Course, Enrollment, Project, Teacher
from tests.changes.commands import Commander


@pytest.fixture
def admin(indexed_school, api):
    return Commander(api("admin").run)


def carry_out(admin, text, **context):
    turn = admin.tell(text, **context)
    assert len(turn["calls"]) == 1, turn["reply"]
    done = admin.press(turn["calls"][0])
    assert done["status"] == "DONE", done["response"]


def keys(rows):
    return set(rows.values_list("pk", flat=True))


def test_these_are_the_ticked_rows_and_then_the_filtered_ones(admin):
    page, unpaid = "/admin/school/enrollment/", Enrollment.objects.filter(is_paid=False)
    before = keys(unpaid)
    ticked = sorted(before)[:2]
    carry_out(admin, "mark these as paid", url=page, selected=ticked)
    assert keys(unpaid) == before - set(ticked)

    others = keys(unpaid.exclude(status="waitlisted"))
    assert others < keys(unpaid)
    carry_out(admin, "mark these as paid", url=f"{page}?status__exact=waitlisted")
    assert keys(unpaid) == others


def test_these_are_never_all_the_rows_of_a_list_that_she_is_not_on(admin):
    for page in ["/admin/", "/admin/school/course/"]:
        assert admin.tell("delete these students", url=page)["calls"] == []


def test_a_verb_that_names_a_state_sets_it_or_offers_the_page(admin, settings):
    page, closed = "/admin/school/project/?status__exact=on_hold", Project.objects.filter(status="closed")
    held, before = keys(Project.objects.filter(status="on_hold")), keys(closed)
    on, settings.USHER = settings.USHER, {**settings.USHER, "ADMIN_CHANGES": False}
    turn = admin.tell("close these projects", url=page)
    assert ("turned off" in turn["reply"], turn["calls"]) == (True, [])
    assert keys(admin.run.__self__.get(turn["url"]).context["cl"].queryset) == held

    settings.USHER = on
    carry_out(admin, "close these projects", url=page)
    assert keys(closed) == before | held


def test_a_relation_is_moved(admin):
    richard, paola = (Teacher.objects.get(first_name=name) for name in ("Richard", "Paola"))
    both = keys(Course.objects.filter(teacher__in=[richard, paola]))
    carry_out(admin, "move Richard's courses to Paola Conti")
    assert keys(paola.courses) == both


def test_a_deletion(admin):
    kept = keys(Enrollment.objects.exclude(status="withdrawn"))
    assert admin.tell("don't delete the withdrawn enrollments")["calls"] == []
    carry_out(admin, "delete the withdrawn enrollments")
    assert keys(Enrollment.objects) == kept
