"""Commands as they are typed, on the demo."""

import pytest

from demo.models import Course, Enrollment, Teacher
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
