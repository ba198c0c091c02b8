"""What a model says of a list's records becomes the same query as a local reading."""

import json
from datetime import UTC, datetime

import pytest
from django.contrib.auth.models import User
from django.db.models import Avg, Count, F, Q, Sum
from guardian.shortcuts import get_objects_for_user

from demo.models import Course, Enrollment, Project, Student, Teacher
from tests.language_model.server import calls, proposal, proposes, says

COURSES, STUDENTS, ENROLLMENTS = "school.course.list", "school.student.list", "school.enrollment.list"


@pytest.fixture
def read(ask, model):
    def resolve(page, *parameters, text="", user="admin", url=None, **others):
        model.will(proposes(page, *parameters, **others))
        return ask(text or f"{page.split('.')[1]}s", user=user, url=url)

    return resolve


def table(answer):
    assert (answer["status"], answer["interpreter"], answer["unresolved"]) == ("RESOLVED", "model", [])
    return [
        [cell["text"] if cell["value"] is None else cell["value"] for cell in row] for row in answer["result"]["rows"]
    ]


def test_conditions(read, api):
    client, courses, students = api("admin"), Course.objects, Student.objects
    first, second = (one.course for one in Enrollment.objects.filter(student=_busiest())[:2])
    failed = Enrollment.objects.filter(grade__lt=60, is_paid=False)
    cases = [
        (COURSES, [("is_online", "equals", True), ("or credits", "greater", 4)], Q(is_online=True) | Q(credits__gt=4)),
        (COURSES, [("fee", "greater", "avg(fee)")], Q(fee__gt=courses.aggregate(fee=Avg("fee"))["fee"])),
        (ENROLLMENTS, [("student.city", "equals", "london")], Q(student__city="London")),
        (ENROLLMENTS, [("course.fee", "greater", "field(grade)")], Q(course__fee__gt=F("grade"))),
        (
            STUDENTS,
            [("enrollments.grade", "less", 60), ("enrollments.is_paid", "equals", False)],
            Q(pk__in=failed.values("student")),
        ),
        (
            STUDENTS,
            [("enrollments.is_paid", "equals", False), ("count(enrollments)", "equals", 0)],
            ~Q(enrollments__is_paid=False),
        ),
        (
            STUDENTS,
            [("enrollments.course", "equals", first.name), ("enrollments.course", "equals", second.name)],
            Q(pk__in=students.filter(enrollments__course=first).filter(enrollments__course=second)),
        ),
    ]
    for page, conditions, expected in cases:
        answer = read(page, *conditions)
        assert (answer["status"], answer["unresolved"]) == ("RESOLVED", []), conditions
        shown = client.get(answer["url"]).context["cl"].queryset
        assert set(shown) == set(shown.model.objects.filter(expected)) != set(), conditions

    answer = read(COURSES, ("fee", "greater", 100), refines=True, url="/admin/school/course/?is_online__exact=1")
    assert set(client.get(answer["url"]).context["cl"].queryset) == set(courses.filter(is_online=True, fee__gt=100))


def test_answers(read):
    paid = Enrollment.objects.filter(is_paid=True)
    ((count, total),) = table(read(ENROLLMENTS, ("is_paid", "equals", True), show=["count()", "sum(course.fee)"]))
    assert (count, total) == (paid.count(), pytest.approx(float(paid.aggregate(fee=Sum("course__fee"))["fee"])))

    cities = Student.objects.values_list("city").annotate(count=Count("pk")).order_by("-count")
    least = cities[2][1]
    ranked = read(STUDENTS, ("count()", "greater_or_equal", least), goal="answer", group=["city"], order=["-count()"])
    assert sorted(map(tuple, table(ranked))) == sorted(cities.filter(count__gte=least))

    Enrollment.objects.update(enrolled_at=datetime(2030, 5, 17, tzinfo=UTC))
    assert table(read(ENROLLMENTS, goal="answer", group=["month(enrolled_at)"]))[0][0] == "2030-05-01"

    project = Project.objects.get(name="Apollo")
    fact = read("school.project.list", ("_record", "equals", "apollo"), goal="answer", show=["supervisor.last_name"])
    assert table(fact) == [[project.supervisor.last_name]]


def test_nothing_is_applied_in_part(read, ask, model):
    text, lost = "courses and students in size 42", ("shoe_size", "equals", 42)
    answer = read(COURSES, lost, ("or is_online", "equals", True), text=text)
    assert (answer["url"], "42" in [item["text"] for item in answer["unresolved"]]) == ("/admin/school/course/", True)
    answer = read(STUDENTS, ("enrollments.shoe_size", "equals", 42), ("count(enrollments)", "equals", 0), text=text)
    assert (answer["url"], bool(answer["unresolved"])) == ("/admin/school/student/", True)

    for conditions, show in ([[lost], ["count()"]], [[], ["sum(shoe_size)"]], [[], ["sum(name)"]], [[], ["drop(fee)"]]):
        answer = read(COURSES, *conditions, goal="answer", show=show, text=text)
        assert (answer["status"], answer["result"]) == ("NEEDS_INPUT", None)
    question = read(COURSES, lost, goal="answer", show=["count()"], text=(text := "how many courses are zxqv"))
    reworded = ask(text, [{"clarificationId": question["clarification"]["id"], "text": "how many courses are there"}])
    assert int(reworded["result"]["rows"][0][0]["value"]) == Course.objects.count()


def test_a_change_is_only_proposed(read, api):
    before = list(Project.objects.values())
    answer = read("school.project.list", ("_record", "equals", "Apollo"), ("budget", "set", "1234.5"), goal="edit")
    assert str(api("admin").get(answer["url"]).context["adminform"].form["budget"].value()) == "1234.5"
    for parameter in (("_action", "equals", "made_up"), ("id", "set", 1)):
        assert read("school.project.list", parameter, goal="action")["unresolved"]
    assert list(Project.objects.values()) == before


def test_it_sees_only_her_schema_and_counts_only_her_rows(read, model):
    hers = get_objects_for_user(User.objects.get(username="richard"), "school.view_course")
    assert table(read(COURSES, goal="answer", show=["count()"], user="richard")) == [[hers.count()]]
    assert (hers.count() < Course.objects.count(), "project" in model.heard.lower()) == (True, False)
    hidden, missing = (read(COURSES, goal="answer", show=[f], user="richard") for f in ("teacher.email", "teacher.x"))
    assert (hidden["result"], hidden["unresolved"]) == (None, missing["unresolved"])


def test_the_rows_of_a_result_are_not_sent(talk, model):
    Teacher.objects.update(last_name="MARKER")
    question = proposal(COURSES, goal="answer", group=["teacher"], show=["sum(fee)"])
    model.will(calls(("open_page", question)), says("You are welcome."))
    admin = talk()
    assert "fee" in admin.say("what do they each bring in")["reply"]
    admin.say("thanks")
    assert "what do they each bring in" in json.dumps(model.requests[-1])
    assert "MARKER" not in model.heard


def _busiest():
    return Student.objects.annotate(count=Count("enrollments")).latest("count")
