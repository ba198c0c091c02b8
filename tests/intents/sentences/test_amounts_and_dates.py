"""Amounts, ages and periods reach the column that they are meant for."""

from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db.models import Count

from intents.models import Parameter
from intents.resolution import Answer
from tests.intents.sentences.asking import (
    NOW,
    RICHARD,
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
    whole,
)

CHICAGO = ZoneInfo("America/Chicago")
FEBRUARY = {
    "enrolled_at__gte": datetime(2026, 2, 1, tzinfo=CHICAGO),
    "enrolled_at__lt": datetime(2026, 3, 1, tzinfo=CHICAGO),
}


def spread(rows, field, values):
    """Gives each value to one of the rows."""
    for row, value in zip(rows.order_by("pk")[: len(values)], values, strict=True):
        rows.filter(pk=row.pk).update(**{field: value})


def relabel(resolver, name, label):
    assert Parameter.objects.filter(resolver__name=resolver, name=name).update(label=label)


@sentences(
    {
        "courses with more than three credits": courses(credits__gt=3),
        "courses with 4 credits or more": courses(credits__gte=4),
        "courses with 2 or 3 credits": courses(credits__in=[2, 3]),
        "courses with a higher fee than 300": courses(fee__gt=300),
        "projects with a bigger budget than Apollo": projects(budget__gt=projects(name="Apollo").values("budget")),
        "projects over $1,500": projects(budget__gt=1500),
        "projects of at least 1k but under 5k": projects(budget__gte=1000, budget__lt=5000),
        "enrollments with a grade between 70 and 80": enrollments(grade__range=(70, 80)),
        "teachers with more than 5 courses": teachers().annotate(n=Count("courses")).filter(n__gt=5),
        "students under 20": students(born_on__gt=date(2006, 3, 18)),
        "students older than 21": students(born_on__lte=date(2004, 3, 18)),
    }
)
def test_amounts_and_ages(text, expected):
    check_list(text, expected)


def test_a_fraction_in_spanish_words():
    spread(enrollments(), "grade", [80.3, 80.6])
    check_list("inscripciones con calificación mayor que ochenta con cinco", enrollments(grade__gt=80.5), language="es")


@sentences({"courses with no fee": courses(fee=0), "courses with a fee": courses(fee__gt=0)})
def test_a_sum_of_money_is_had_when_it_is_not_zero(text, expected):
    courses(RICHARD).update(fee=0)
    check_list(text, expected)


@sentences(
    {
        "unpaid enrollments from last month": enrollments(is_paid=False, **FEBRUARY),
        "enrollments lsat month": enrollments(**FEBRUARY),
        "teachers hired before 2015": teachers(hired_on__year__lt=2015),
        "students born in 2005 and 2006": students(born_on__year__in=[2005, 2006]),
        "projects due in May": projects(due_on__year=2026, due_on__month=5),
        "courses starting in January": courses(starts_on__year=2026, starts_on__month=1),
    }
)
def test_periods_in_her_time_zone(text, expected):
    spread(enrollments(is_paid=False), "enrolled_at", [datetime(2026, month, 1, 2, tzinfo=UTC) for month in (2, 3)])
    projects(name="Apollo").update(due_on=date(2026, 5, 4))
    check_list(text, expected, time_zone=CHICAGO)


@sentences(
    {
        "projects due 3 days before July 10": projects(due_on=date(2026, 7, 7)),
        "projects due a week from tomorrow": projects(due_on=date(2026, 3, 26)),
        "enrollments next month": enrollments(enrolled_at__year=2026, enrolled_at__month=4),
        "inscripciones de antes de ayer": enrollments(enrolled_at__date=date(2026, 3, 16)),
        "enrollments this afternoon": enrollments(enrolled_at__date=NOW.date(), enrolled_at__hour__range=(12, 17)),
    }
)
def test_days_and_hours_counted_from_now(text, expected):
    days = [date(2026, 7, day) for day in (6, 7, 8, 10)] + [date(2026, 3, day) for day in (19, 25, 26, 27)]
    spread(projects(), "due_on", days)
    spread(enrollments(), "enrolled_at", [NOW + timedelta(hours=hours) for hours in (-72, -48, -24, -1, 0, 5, 7, 500)])
    check_list(text, expected, now=NOW + timedelta(hours=8))


@sentences(
    {
        "courses that have started": courses(starts_on__lte=NOW.date()),
        "courses not started yet": courses(starts_on__gt=NOW.date()),
    }
)
def test_the_past_tense_of_a_date_says_that_it_has_come(text, expected):
    spread(courses(), "starts_on", [NOW.date(), date(2026, 3, 19)])
    check_list(text, expected)


@pytest.mark.parametrize(("latest", "year"), [(date(2025, 12, 1), 2025), (date(2026, 4, 1), 2026)])
def test_a_day_with_no_year_is_read_as_its_column_suggests(latest, year):
    spread(teachers(), "hired_on", [date(2025, 3, 22), date(year, 3, 22), latest])
    check_list("teachers hired on 22 March", teachers(hired_on=date(year, 3, 22)))


def test_she_is_asked_which_way_a_date_is_meant():
    text = "teachers hired before 03/04/2015"
    teachers(first_name="Richard").update(hired_on=date(2015, 3, 20))
    asked = ask(text).clarification
    assert [option.label for option in asked.options] == ["April 3, 2015", "March 4, 2015"], told(ask(text))
    answer = whole(ask(text, answers=[Answer(asked.id, asked.options[1].id)]))
    assert listed(answer) == keys(teachers(hired_on__lt=date(2015, 3, 4)))


@sentences(
    {
        "courses revised before 1990": courses(credits__lt=1990),
        "courses revised in the 1980s": courses(credits__range=(1980, 1989)),
    }
)
def test_a_period_filters_a_column_of_years(text, expected):
    relabel("school.course.list", "credits", "year revised")
    courses().update(credits=2001)
    spread(courses(), "credits", [1979, 1980, 1989, 1990])
    check_list(text, expected)


def test_to_expire_is_to_end():
    relabel("school.project.list", "due_on", "end date")
    spread(projects(), "due_on", [date(2026, 3, day) for day in (18, 19, 20)])
    check_list("projects expiring tomorrow", projects(due_on=date(2026, 3, 19)))
