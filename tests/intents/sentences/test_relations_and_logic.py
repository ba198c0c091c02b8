"""Conditions through relations, on related rows, and joined by "or", "not" and "both"."""

import pytest
from django.db.models import Avg, Count, F, Q

from demo.models import Course
from tests.intents.sentences.asking import (
    EMMA,
    ask,
    check_list,
    courses,
    enrollments,
    keys,
    listed,
    projects,
    sentences,
    students,
    teachers,
    told,
)

IN_LITERATURE = Q(enrollments__course__name="Literature and Analysis")


@sentences(
    {
        "unpaid enrollments of students from Chicago": enrollments(is_paid=False, student__city="Chicago"),
        "what courses is Emma Smith taking": courses(enrollments__student__in=students(**EMMA)),
        "students enrolled in Literature": students(IN_LITERATURE),
        "who has enrolled in Literature and Analysis?": students(IN_LITERATURE),
        "students in Madrid with a grade above 90": students(city="Madrid", enrollments__grade__gt=90),
        "students taught by Richard": students(enrollments__course__teacher__first_name="Richard"),
        "students advised by Richard": students(advisor__first_name="Richard"),
        "teachers of Emma Smith's courses": teachers(courses__enrollments__student__in=students(**EMMA)),
        "projects that include Emma Smith": projects(members__in=students(**EMMA)),
    }
)
def test_relations(text, expected):
    projects(name="Apollo").get().members.add(*students(**EMMA))
    check_list(text, expected)


def test_money_is_not_taken_for_a_grade():
    answer, unpaid = ask("unpaid enrollments over $200"), enrollments(is_paid=False)
    assert answer.url, told(answer)
    if listed(answer) != keys(unpaid if answer.unresolved else unpaid.filter(course__fee__gt=200)):
        pytest.fail(told(answer))


@sentences(
    {
        "courses with no students": courses(enrollments=None),
        "students with more than 5 enrollments": students().annotate(n=Count("enrollments")).filter(n__gt=5),
        "teachers who supervise no project": teachers(projects=None),
    }
)
def test_related_rows(text, expected):
    enrollments(course__name="Applied Logic").delete()
    check_list(text, expected)


@sentences(
    {
        "students not in Chicago": students(~Q(city="Chicago")),
        "students from anywhere but Chicago": students(~Q(city="Chicago")),
        "students aside from those in Chicago": students(~Q(city="Chicago")),
        "students with the exception of seniors": students(~Q(year=4)),
        "students with city != Chicago": students(~Q(city="Chicago")),
        "courses without logic in the name": courses(~Q(name__icontains="logic")),
        "courses over 200 but under 500": courses(fee__gt=200, fee__lt=500),
        "projects unless they are closed": projects(~Q(status="closed")),
        "estudiantes a excepción de los de Chicago": students(~Q(city="Chicago")),
        "inscripciones sin incluir las retiradas": enrollments(~Q(status="withdrawn")),
        "any project but closed ones": projects(~Q(status="closed")),
        "courses, any level but beginner": courses(~Q(level="beginner")),
        "enrollments that are neither paid nor withdrawn": enrollments(~Q(status="withdrawn"), is_paid=False),
        "inscripciones ni pagadas ni retiradas": enrollments(~Q(status="withdrawn"), is_paid=False),
        "non-science courses over 500": courses(~Q(department="science"), fee__gt=500),
    }
)
def test_negation(text, expected):
    check_list(text, expected)


@sentences(
    {
        "online or advanced courses": courses(Q(is_online=True) | Q(level="advanced")),
        "projects under 2000 or over 3000": projects(Q(budget__lt=2000) | Q(budget__gt=3000)),
        "courses with more credits than fee": courses(credits__gt=F("fee")),
    }
)
def test_alternatives_and_one_field_against_another(text, expected):
    projects(name="Apollo").update(budget=2500)
    check_list(text, expected)


@sentences(
    {
        "projects with both Emma Smith and Noah Smith": projects(name="Apollo"),
        "projects with either Emma Smith or Noah Smith": projects(name__in=["Apollo", "Aurora", "Beacon"]),
        "projects with Emma Smith but not Noah Smith": projects(name="Aurora"),
        "proyectos con Emma Smith y también Noah Smith": projects(name="Apollo"),
        "proyectos con Emma Smith o Noah Smith": projects(name__in=["Apollo", "Aurora", "Beacon"]),
        "proyectos con Emma Smith pero sin Noah Smith": projects(name="Aurora"),
    }
)
def test_both_either_and_but_not_over_related_rows(text, expected):
    students(**EMMA).get().projects.set(projects(name__in=["Apollo", "Aurora"]))
    students(first_name="Noah", last_name="Smith").get().projects.set(projects(name__in=["Apollo", "Beacon"]))
    check_list(text, expected)


@sentences({"courses with a fee above the average": "fee__gt", "cursos con precio por debajo de la media": "fee__lt"})
def test_a_field_against_an_aggregate(text, expected):
    check_list(text, courses(**{expected: Course.objects.aggregate(fee=Avg("fee"))["fee"]}))
