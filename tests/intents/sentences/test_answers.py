"""Questions in English and Spanish. Each answer is compared with what the ORM computes."""

from collections import Counter
from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from django.db.models import Avg, Count, Max, Min, Q, Sum, Value
from django.db.models.functions import Concat

from tests.intents.sentences.asking import (
    EMMA,
    RICHARD,
    ask,
    comparable,
    courses,
    enrollments,
    keys,
    listed,
    projects,
    questions,
    students,
    table,
    teachers,
    told,
)

CHICAGO = ZoneInfo("America/Chicago")
NAME = Concat("first_name", Value(" "), "last_name")


def plain(rows):
    """An empty text and no value are shown alike."""
    return [tuple(None if value == "" else comparable(value) for value in row) for row in rows]


def check_rows(answer, expected):
    if Counter(plain(table(answer))) != Counter(plain(expected)):
        pytest.fail(f"{told(answer)} gave {table(answer)[:2]}")


@questions(
    ("how many students are there", "cuántos estudiantes hay", students(), Count("pk")),
    ("how many unpaid enrollments", "cuántas inscripciones sin pagar hay", enrollments(is_paid=False), Count("pk")),
    (
        "how many courses are online or advanced",
        "cuántos cursos son en línea o avanzados",
        courses(Q(is_online=True) | Q(level="advanced")),
        Count("pk"),
    ),
    (
        "how many different last names do the students have",
        "cuántos apellidos distintos tienen los estudiantes",
        students(),
        Count("last_name", distinct=True),
    ),
    (
        "total budget of closed projects",
        "presupuesto total de los proyectos cerrados",
        projects(status="closed"),
        Sum("budget"),
    ),
    ("average fee of Richard's courses", "precio medio de los cursos de Richard", courses(RICHARD), Avg("fee")),
    (
        "average grade of students from Madrid",
        "nota media de los estudiantes de Madrid",
        enrollments(student__city="Madrid"),
        Avg("grade"),
    ),
    (
        "minimum, maximum and average fee of courses",
        "precio mínimo, máximo y medio de los cursos",
        courses(),
        Min("fee"),
        Max("fee"),
        Avg("fee"),
    ),
)
def test_measures(text, language, expected):
    rows, *measures = expected
    check_rows(ask(text, language=language), [rows.aggregate(*measures).values()])


@questions(
    ("what is the lowest grade", "cuál es la calificación mínima", enrollments(), Min("grade")),
    ("maximum budget of the projects", "presupuesto máximo de los proyectos", projects(), Max("budget")),
)
def test_the_least_and_the_greatest_alone_or_beside_their_records(text, language, expected):
    (rows, measure), answer = expected, ask(text, language=language)
    assert {row[-1] for row in table(answer)} == set(rows.aggregate(measure).values()), told(answer)


def test_a_number_covers_only_her_rows_and_links_to_them():
    answer = ask("total fee of online courses", user="richard")
    his = courses(RICHARD, is_online=True)
    check_rows(answer, [his.aggregate(Sum("fee")).values()])
    assert listed(answer) == keys(his)
    assert str(his.count()) in answer.result.summary


@questions(
    ("how many students per city", "cuántos estudiantes hay por ciudad", students().values_list("city"), Count("pk")),
    (
        "average fee by credits",
        "precio medio por número de créditos",
        courses().values_list("credits"),
        Avg("fee"),
    ),
    (
        "average grade by student city",
        "nota media por ciudad del estudiante",
        enrollments().values_list("student__city"),
        Avg("grade"),
    ),
    (
        "total budget per supervisor",
        "presupuesto total por supervisor",
        teachers(projects__isnull=False).values_list(NAME),
        Sum("projects__budget"),
    ),
)
def test_breakdowns(text, language, expected):
    groups, measure = expected
    check_rows(ask(text, language=language), groups.annotate(measure))


@questions(
    ("enrollments per day last month", "inscripciones por día el mes pasado", "day", {"year": 2026, "month": 2}),
    ("enrollments per week", "inscripciones por semana", "week", {}),
    ("enrollments per month", "inscripciones por mes", "month", {}),
    ("enrollments per quarter in 2025", "inscripciones por trimestre en 2025", "quarter", {"year": 2025}),
    ("how many enrollments each year", "cuántas inscripciones hubo cada año", "year", {}),
)
def test_breakdowns_by_date_in_her_time_zone(text, language, expected):
    unit, period = expected
    enrollments(pk=enrollments().first().pk).update(enrolled_at=datetime(2026, 1, 1, 2, tzinfo=UTC))
    days = (moment.astimezone(CHICAGO).date() for moment in enrollments().values_list("enrolled_at", flat=True))
    counts = Counter(_start(day, unit) for day in days if all(getattr(day, part) == n for part, n in period.items()))
    answer = ask(text, language=language, time_zone=CHICAGO)
    assert {row[0]: row[-1] for row in table(answer) if row[-1]} == counts, told(answer)


def _start(day, unit):
    return {
        "day": day,
        "week": date.fromordinal(day.toordinal() - day.weekday()),
        "month": day.replace(day=1),
        "quarter": day.replace(month=(day.month - 1) // 3 * 3 + 1, day=1),
        "year": day.replace(month=1, day=1),
    }[unit]


@questions(("cities with more than 85 students", "ciudades con más de 85 estudiantes"))
def test_a_condition_on_the_groups(text, language, expected):
    students(city="").update(city="Austin")
    cities = {city for city, count in students().values_list("city").annotate(Count("pk")) if count > 85}
    answer = ask(text, language=language)
    assert 0 < len(cities) < 10
    assert {row[0] for row in table(answer)} == cities, told(answer)


@questions(
    ("top 3 projects by budget", "los 3 proyectos con mayor presupuesto", projects().values_list("name", "budget"), 3),
    (
        "top 2 teachers by number of courses",
        "los 2 profesores con más cursos",
        teachers().values_list(NAME).annotate(Count("courses")),
        2,
    ),
    (
        "which course has the most enrollments",
        "qué curso tiene más inscripciones",
        courses().values_list("name").annotate(Count("enrollments")),
        1,
    ),
)
def test_rankings_keep_the_ties_at_the_cut(text, language, expected):
    rows, size = expected
    projects(name__in=["Apollo", "Aurora"]).update(budget=90_000)
    projects(name__in=["Beacon", "Ember"]).update(budget=80_000)
    values = dict(rows.all())
    cut = sorted(values.values())[-size]
    answer = ask(text, language=language)
    ranked = [values.get(row[0]) for row in table(answer)]
    assert ranked == sorted((value for value in values.values() if value >= cut), reverse=True), told(answer)


@questions(
    ("Emma Smith's email", "correo de Emma Smith", students(**EMMA).values_list("email")),
    ("when is Apollo due", "cuál es la fecha de entrega de Apollo", projects(name="Apollo").values_list("due_on")),
    (
        "who teaches Literature and Analysis",
        "quién es el profesor de Literature and Analysis",
        teachers(courses__name="Literature and Analysis").values_list(NAME),
    ),
    (
        "email of the supervisor of Apollo",
        "correo del supervisor de Apollo",
        teachers(projects__name="Apollo").values_list("email"),
    ),
)
def test_facts(text, language, expected):
    projects(name="Apollo").update(due_on=date(2026, 5, 4))
    students(**EMMA).update(email="emma@example.org")
    ((fact,),), answer = expected[0].all(), ask(text, language=language)
    assert [fact in row for row in table(answer)] == [True], told(answer)


@questions(("names and cities of the seniors", "nombre completo y ciudad de los estudiantes de cuarto año"))
def test_chosen_columns(text, language, expected):
    answer = ask(text, language=language)
    shown = [(" ".join(names), city) for *names, city in plain(table(answer))]
    assert Counter(shown) == Counter(plain(students(year=4).values_list(NAME, "city"))), told(answer)


@questions(
    ("Is Apollo closed?", "¿Está cerrado Apollo?", projects(name="Apollo").values_list("status")),
    ("is Emma Smith a senior", "¿es Emma Smith de cuarto año?", students(**EMMA).values_list("year")),
)
def test_a_question_of_yes_or_no_shows_the_field(text, language, expected):
    check_rows(ask(text, language=language), expected[0])


def test_two_values_that_are_compared_are_groups():
    levels = courses(level__in=["beginner", "advanced"]).values_list("level")
    check_rows(ask("average fee of beginner vs advanced courses"), levels.annotate(Avg("fee")))


def test_the_first_is_the_earliest():
    first = teachers().earliest("hired_on")
    assert [row[0] for row in table(ask("which teacher was hired first"))] == [str(first)]
