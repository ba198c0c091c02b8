"""Says a sentence to the school, and follows its link. The school's dates count from NOW."""

from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django import urls
from django.db.models import Q
from django.test import RequestFactory

from demo.models import Course, Enrollment, Project, Student, Teacher
from intents.query.schema import Kind
from intents.resolution import Context, Status, resolve
from tests.shop.asking import caller

NOW = datetime(2026, 3, 18, 12, tzinfo=UTC)
ADMIN = "/admin/school/"
EMMA = {"first_name": "Emma", "last_name": "Smith"}
RICHARD = Q(teacher__first_name="Richard")

courses, enrollments, projects = Course.objects.filter, Enrollment.objects.filter, Project.objects.filter
students, teachers = Student.objects.filter, Teacher.objects.filter


def sentences(cases):
    """Runs a test for each `text` and what is `expected` of it. A queryset is not read until then."""
    return pytest.mark.parametrize(("text", "expected"), cases.items(), ids=list(cases))


def questions(*cases):
    """Each case is an English sentence, a Spanish one, and what both must give."""
    return pytest.mark.parametrize(
        ("text", "language", "expected"),
        [
            pytest.param(text, language, expected, id=text)
            for english, spanish, *expected in cases
            for text, language in ((english, "en"), (spanish, "es"))
        ],
    )


def ask(text, user="admin", answers=(), **context):
    return resolve(caller(user).request, text, context=Context(**{"now": NOW, **context}), answers=answers)


def told(answer):
    """For the message of a failure."""
    conditions = [f"{a.slot.name} {a.operator.value} {a.feedback}" for a in answer.arguments]
    question = answer.clarification
    asked = question and (question.question, [option.label for option in question.options])
    gist = answer.result.summary if answer.result else answer.url and answer.url[:90]
    parts = [answer.status.name, gist, conditions, [f"not applied: {one.text}" for one in answer.unresolved], asked]
    return " ".join(str(part) for part in parts if part)


def whole(answer):
    """An answer that asks nothing and leaves nothing out."""
    if answer.status is not Status.RESOLVED or answer.unresolved:
        pytest.fail(told(answer))
    return answer


def opened(answer, url=None):
    """The context of an admin page, opened by whoever asked. Rendering it would take most of the time."""
    request = RequestFactory().get(url or answer.url)
    request.user = answer.inquiry.caller.user
    match = request.resolver_match = urls.resolve(request.path)
    response = match.func(request, **match.kwargs)
    assert response.status_code == 200, told(answer)
    return response.context_data


def page(text, **context):
    return opened(whole(ask(text, **context)))


def keys(rows):
    return rows.model, set(rows.values_list("pk", flat=True))


def listed(answer, url=None):
    """The model of a list, and the keys on all its pages."""
    context = opened(answer, url)
    assert "cl" in context, told(answer)
    return keys(context["cl"].queryset)


def check_list(text, expected, **context):
    assert expected.exists(), "any filter that finds nothing would pass"
    answer = whole(ask(text, **context))
    if listed(answer) != keys(expected):
        pytest.fail(told(answer))
    return answer


def table(answer):
    """The values of a result. A record is its name."""
    if not (result := whole(answer).result):
        pytest.fail(f"only a page: {told(answer)}")
    return [tuple(map(_value, row, result.columns)) for row in result.rows(1000)]


def _value(cell, column):
    return cell.text if column.kind is Kind.RELATION else comparable(cell.value)


def comparable(value):
    return round(Decimal(value), 4) if isinstance(value, Decimal | float) else value
