"""Sentences that lean on the page that the user is on, or on the last answer."""

from django.db.models import Count, Q, Sum

from intents.resolution import Status
from tests.intents.sentences.asking import (
    ADMIN,
    EMMA,
    ask,
    check_list,
    courses,
    enrollments,
    questions,
    sentences,
    students,
    table,
    told,
    whole,
)

ACTIVE, LONDON = "enrollment/?status__exact=active", "student/?city=London"


@sentences(
    {
        "only the unpaid ones": (ACTIVE, enrollments(status="active", is_paid=False)),
        "only those under 300": ("course/?fee__gt=100", courses(fee__gt=100, fee__lt=300)),
        "only March": ("enrollment/?enrolled_at__year=2025", enrollments(enrolled_at__year=2025, enrolled_at__month=3)),
        "also London": ("student/?city=Madrid", students(city__in=["Madrid", "London"])),
        "Madrid instead": (f"{LONDON}&year__exact=4", students(city="Madrid", year=4)),
        "take out the seniors": (LONDON, students(~Q(year=4), city="London")),
        "all seniors": (LONDON, students(year=4)),
        "unpaid enrollments": (ACTIVE, enrollments(is_paid=False)),
        "withdrawn enrollments": ("course/?level__exact=advanced", enrollments(status="withdrawn")),
        "clear the filters": (ACTIVE, enrollments()),
        "solo las no pagadas": (ACTIVE, enrollments(status="active", is_paid=False)),
        "también Madrid": (LONDON, students(city__in=["Madrid", "London"])),
    }
)
def test_a_follow_up_narrows_widens_replaces_or_starts_afresh(text, expected):
    url, rows = expected
    check_list(text, rows, url=ADMIN + url)


def test_kept_conditions_are_returned_like_the_new_ones():
    answer = whole(ask("only the unpaid ones", url=ADMIN + ACTIVE))
    assert {argument.slot.name: argument.raw for argument in answer.arguments} == {
        "status": ["active"],
        "is_paid": [False],
    }


def test_a_filter_of_the_page_that_is_not_understood_is_kept():
    expected = students(last_name__regex="^[A-D]", year=4)
    check_list("only the seniors", expected, url=f"{ADMIN}student/?last_name__regex=^[A-D]")


def test_a_follow_up_to_a_link_that_carries_its_condition():
    either = whole(ask("online or advanced courses"))
    check_list("only those under 300", courses(Q(is_online=True) | Q(level="advanced"), fee__lt=300), url=either.url)


def test_the_record_that_she_is_on():
    emma = students(**EMMA).get()
    on_emma = f"{ADMIN}student/{emma.pk}/change/"
    assert ask("delete this", url=on_emma).url == f"{ADMIN}student/{emma.pk}/delete/"
    assert ask("delete this").status is Status.NO_MATCH
    check_list("her enrollments", enrollments(student=emma), url=on_emma)


@questions(("how many is that", "cuántos son"))
def test_the_list_that_she_is_on_is_counted(text, language, expected):
    answer = ask(text, language=language, url=ADMIN + LONDON)
    assert table(answer) == [(students(city="London").count(),)], told(answer)


@questions(("by city", "por ciudad"))
def test_an_answer_is_broken_down(text, language, expected):
    answer = ask(text, language=language, previous=whole(ask("how many seniors are there")).query)
    counts = students(year=4).values_list("city").annotate(Count("pk"))
    assert {city or "": count for city, count in table(answer)} == dict(counts), told(answer)


@questions(("and last year?", "¿y el año pasado?"))
def test_an_answer_is_given_for_another_period(text, language, expected):
    answer = ask(text, language=language, previous=whole(ask("total fee of the courses starting this year")).query)
    assert table(answer) == [(courses(starts_on__year=2025).aggregate(fee=Sum("fee"))["fee"],)], told(answer)


def test_a_follow_up_on_a_marked_view_stays_there_or_says_that_it_cannot():
    report = whole(ask("grade report for Literature")).url
    answer = ask("only the failed ones", url=report)
    assert answer.unresolved or not answer.url or answer.url.startswith(report.partition("?")[0]), told(answer)
