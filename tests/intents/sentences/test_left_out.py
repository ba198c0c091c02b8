"""A phrase is applied whole or not at all, and what is left out is reported."""

import pytest

from intents.resolution import Status
from realms.lookup.timeouts import TimeLimit
from tests.intents.sentences.asking import ask, courses, enrollments, keys, listed, sentences, students, told


@sentences(
    {
        "students in Atlantis": "Atlantis",
        "enrollments on February 30": "February 30",
        "enrollments refunded last month": "refunded",
        "teachers over 65 years old": "65 years old",
        "courses with over 3 rooms": "over 3 rooms",
        "submitted projects": "submitted",
        "show open courses": "open",
        "projects that were called off": "called off",
        "students who are out": "out",
        "enrollments paid back": "back",
        "students, Chicago excluded": "Chicago excluded",
        "teachers aboard": "aboard",
        "partly paid enrollments": "partly paid",
        "enrollments from early 2026": "early 2026",
        "students who only take advanced courses": "only",
        "online students": "online",
        "popular courses": "popular",
        "second most expensive course": "second",
        "2nd most expensive course": "2nd",
        "the most expensive course for each teacher": "most expensive",
        "seniors who are cheap": "cheap",
        "courses above beginner level": "above beginner",
        "projects about to close": "about to close",
        "projects to close": "close",
        "students with several projects": "several",
        "students we lost": "lost",
        "projects waiting to be closed": "closed",
        "projects off hold": "off",
        "my projects": "my",
        "courses sorted by shoe size": "sorted by shoe size",
        "advanced courses with zxqv": "zxqv",
        "advanced courses sorted by zxqv": "zxqv",
        "add 5 courses": "5",
        "projects that close next week": "close",
        "courses created last year": "last year",
        "don't delete project Apollo": "don't delete",
        "grade report for Literature, 25 per page": "25 per page",
    }
)
def test_nothing_is_dropped_silently(text, expected):
    answer = ask(text)
    assert any(expected in item.text for item in answer.unresolved), told(answer)


def test_two_keys_are_both_taken_or_one_is_reported():
    first, second = courses().order_by("pk")[4:6]
    answer = ask(f"courses {first.pk} and {second.pk}")
    assert answer.unresolved or listed(answer) == keys(courses(pk__in=[first.pk, second.pk])), told(answer)


@sentences(
    {
        "courses that end in March": courses(),
        "seniors with a height above 90": students(year=4),
        "unpaid enrollments with a discount over 20": enrollments(is_paid=False),
    }
)
def test_a_value_whose_field_is_not_there_goes_to_no_other(text, expected):
    answer = ask(text)
    assert answer.url, told(answer)
    assert answer.unresolved, told(answer)
    assert listed(answer) == keys(expected), told(answer)


@pytest.mark.parametrize(
    "text",
    [
        "how many students are in Atlantis",
        "total fee of the courses that end in March",
        "average height of the seniors",
        "cuántos estudiantes hay en la Atlántida",
    ],
)
def test_no_number_is_given_for_what_was_partly_understood(text):
    answer = ask(text)
    assert answer.result is None, told(answer)
    assert answer.unresolved or answer.status is not Status.RESOLVED, told(answer)


@pytest.mark.parametrize("text", ["mark some unpaid enrollments as paid", "delete half of the closed projects"])
def test_a_change_to_some_rows_is_not_made_to_all(text):
    answer = ask(text)
    assert not (answer.query and answer.is_command), told(answer)


@pytest.mark.parametrize(
    "text",
    [
        "what is the weather like",
        "thanks!",
        "budget zorbled",
        "???",
        "",
        "book a flight to Rome",
        "don't delete project Apollo",
    ],
)
def test_what_asks_for_no_page_opens_none(text):
    assert (answer := ask(text)).url is None, told(answer)


@pytest.mark.parametrize(
    "text",
    [
        "open student Herhul Liljal",
        "students with gmail",
        "courses of Richard over 300",
        "enrollments of Emma Smith in March",
        "total amount",
    ],
)
def test_a_sentence_is_still_read_once_the_search_is_cut_off(text, monkeypatch):
    monkeypatch.setattr(TimeLimit, "__init__", lambda limit: setattr(limit, "is_spent", True))
    answer = ask(text)
    said = [item.text for item in answer.unresolved]
    assert any("cut off" in item.reason for item in answer.unresolved), told(answer)
    assert len(said) == len(set(said)), told(answer)
