"""Which list a sentence opens, and the names and values that filter it."""

import pytest
from django.core.management import call_command
from django.db.models import Q

from demo.admin import CourseAdmin
from demo.models import Course
from intents.index.build import reindex
from intents.models import IntentResolver
from realms.models import KnownValue
from tests.intents.sentences.asking import (
    ADMIN,
    EMMA,
    RICHARD,
    ask,
    check_list,
    courses,
    enrollments,
    page,
    projects,
    sentences,
    students,
    teachers,
    told,
)


@sentences(
    {
        "courses": courses(),
        "Could you please show me the full list of all our teachers?": teachers(),
        "enrolments": enrollments(),
        "studnets": students(),
        "classes": courses(),
        "projs": projects(),
        "supervisors": teachers(),
        "seniors": students(year=4),
    }
)
def test_which_list(text, expected):
    check_list(text, expected)


@sentences(
    {
        "courses taught by Richard": courses(RICHARD),
        "  RICHARD’S   courses ": courses(RICHARD),
        "courses Richard teaches": courses(RICHARD),
        "courses by Richrad": courses(RICHARD),
        "advanced science courses": courses(level="advanced", department="science"),
        "projects on hold or closed": projects(status__in=["on_hold", "closed"]),
        "students in Chicago + Montevideo": students(city__in=["Chicago", "Montevideo"]),
        "first-year students": students(year=1),
        "first year students": students(year=1),
        "freshmen in London": students(year=1, city="London"),
        "failed enrollments": enrollments(grade__lt=60),
        "Emma Smith's enrollments": enrollments(student__in=students(**EMMA)),
        'courses containing "litera"': courses(name__icontains="litera"),
        "courses with analysis in the name": courses(name__icontains="analysis"),
        "courses starting with F": courses(name__startswith="F"),
        "search projects for apollo": projects(name="Apollo"),
    }
)
def test_names_and_known_values(text, expected):
    check_list(text, expected)


@sentences(
    {
        "unpaid enrollments": enrollments(is_paid=False),
        "enrollments that haven't been paid": enrollments(is_paid=False),
        "part time teachers": teachers(is_full_time=False),
        "cancelled courses": courses(is_cancelled=True),
        "show open projects": projects(~Q(status="closed")),
        "students with no email address": students(email=""),
        "students without an advisor": students(advisor=None),
        "projects with a due date": projects(due_on__isnull=False),
    }
)
def test_flags_and_emptiness(text, expected):
    check_list(text, expected)


@sentences(
    {
        "enrollments to be paid": enrollments(is_paid=False),
        "enrollments to pay": enrollments(is_paid=False),
        "enrollments that need paying": enrollments(is_paid=False),
        "enrollments awaiting payment": enrollments(is_paid=False),
        "I need paid enrollments": enrollments(is_paid=True),
        "projects set to closed": projects(status="closed"),
    }
)
def test_what_is_still_to_be_done_has_not_been_done(text, expected):
    check_list(text, expected)


@sentences(
    {
        "cursos de Richard": courses(RICHARD),
        "cursos en linea de más de 3 créditos": courses(is_online=True, credits__gt=3),
        "estudiantes sin beca": students(has_scholarship=False),
        "¿Qué proyectos están cerrados?": projects(status="closed"),
    }
)
def test_spanish(text, expected):
    check_list(text, expected, language="es")


def test_a_sentence_need_not_be_in_the_language_of_the_page():
    check_list("muéstrame los cursos de Richard", courses(RICHARD), language="en")


def test_a_word_that_may_only_be_related_to_the_noun_is_asked_about():
    check_list("educators", teachers())
    answer = ask("lectures")
    assert (answer.url, answer.clarification.options[0].label) == (None, "Teachers")


def test_a_weak_synonym_of_the_noun_needs_a_value_to_bear_it_out():
    check_list("closed initiatives", projects(status="closed"))
    assert ask("initiatives").url is None
    assert ask("initiatives of Richard").url is None


def test_a_value_may_be_said_as_it_is_stored():
    KnownValue.objects.filter(value="advanced").update(description="Level III", synonyms=[])
    reindex()
    check_list("advanced courses", courses(level="advanced"))


@sentences(
    {
        "courses by name": ["name"],
        "sort the courses by fee, highest first": ["-fee"],
        "courses from cheapest to most expensive": ["fee"],
        "courses sorted by level then credits descending": ["level", "-credits"],
        "teachers with the most courses first": ["-course_count"],
        "projects by due date, soonest first": ["due_on"],
        "courses from highest fee to lowest": ["-fee"],
        "students alphabetically": ["last_name"],
        "students by age": ["-born_on"],
        "oldest enrollments first": ["enrolled_at"],
        "projects due soonest first": ["due_on"],
        "courses from smallest credits to largest": ["credits"],
        "put the courses in code order": ["code"],
    }
)
def test_order(text, expected):
    shown, names = page(text)["cl"], [name.lstrip("-") for name in expected]
    everything = shown.root_queryset
    assert shown.opts.verbose_name_plural[:-1] in text, told(ask(text))
    if list(shown.queryset.values_list(*names)) != list(everything.order_by(*expected).values_list(*names)):
        pytest.fail(told(ask(text)))


def test_page_size():
    fees = [course.fee for course in page("the 10 most expensive courses")["cl"].result_list]
    assert fees == [course.fee for course in Course.objects.order_by("-fee")[:10]]


def test_the_key_of_a_hidden_row_reads_as_one_that_is_missing(monkeypatch):
    monkeypatch.setattr(CourseAdmin, "list_display", ["id", "name"])
    call_command("generate_intent_metadata", "--all", verbosity=0)
    hidden = Course.objects.exclude(RICHARD).latest("pk").pk
    assert ask(f"course number {hidden}").url == f"{ADMIN}course/{hidden}/change/"
    for text in ("course number {}", "courses with id {}"):
        his, missing = (told(ask(text.format(key), user="richard")).replace(str(key), "N") for key in (hidden, 987))
        assert his == missing


def test_an_operators_example_leads_to_its_page():
    text = "who are the faculty members"
    assert ask("headcount overview").url is None
    IntentResolver.objects.filter(name="school.teacher.list").update(examples=["headcount overview", text])
    reindex()
    check_list("headcount overview", teachers())
    check_list(text, teachers())
