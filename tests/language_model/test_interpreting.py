import json
from datetime import date

import pytest
from django.core.exceptions import ImproperlyConfigured

from demo.models import Course, Enrollment, Project, Student
from intents.models import LoggedRequest
from realms.models import Realm
from security.conf import options
from tests.language_model.server import Http, proposes, says

COURSES, STUDENTS = "school.course.list", "school.student.list"


def rows(client, answer):
    assert (answer["status"], answer["interpreter"], answer["unresolved"]) == ("RESOLVED", "model", [])
    return list(client.get(answer["url"]).context["cl"].queryset)


def test_without_the_option_nothing_is_sent(ask, model, settings, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "stray")
    monkeypatch.setenv("OPENAI_BASE_URL", model.url)
    settings.USHER = {"RATE_LIMIT": None}
    assert (ask("zxqv wibble")["interpreter"], model.requests) == ("local", [])
    for incomplete in ({"MODEL": "m"}, {"BASE_URL": model.url}, {"BASE_URL": "localhost:1", "MODEL": "m"}):
        settings.USHER = {"LANGUAGE_MODEL": incomplete}
        with pytest.raises(ImproperlyConfigured, match="LANGUAGE_MODEL"):
            options()


def test_when_it_is_asked(ask, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "stray")
    monkeypatch.setenv("OPENAI_ORG_ID", "stray")
    model.will(proposes(STUDENTS))
    model.configure(ASK="when_unsure")
    assert ask("list students")["interpreter"] == "local"
    assert ask("students zxqv wibble", preview=True)["interpreter"] == "local"
    assert ask("don't delete project Apollo")["status"] == "NO_MATCH"
    assert model.requests == []
    assert ask("students zxqv wibble")["interpreter"] == "model"
    for declined_locally in ("get rid of the wibble and the zxqv", "students " + "who wibble and " * 50):
        ask(declined_locally)  # Which pages the model is offered for nonsense is anyone's guess.
        assert model.requests[-1]["messages"][-1]["content"].count(declined_locally.strip()) == 1
    assert "stray" not in str(model.headers[0])
    model.configure(ASK="never")
    assert ask("students zxqv wibble")["interpreter"] == "local"
    model.configure(ASK="always", API_KEY="secret")
    assert ask("list students")["interpreter"] == "model"
    assert model.headers[-1]["Authorization"] == "Bearer secret"
    entry = LoggedRequest.objects.latest("id")
    assert (entry.interpreter, entry.prompt_tokens, entry.completion_tokens) == ("model", 100, 7)
    assert entry.milliseconds >= entry.model_milliseconds > 0


def test_the_prompt_explains_a_shortlist(ask, model):
    Realm.objects.filter(name__iexact="dom:school.project.status").update(instructions="Shelved means on hold.")
    model.will(says('{"page": "none"}'))
    answer = ask("shelved projects")
    assert (answer["status"], answer["interpreter"]) == ("NO_MATCH", "model")
    (request,) = model.requests
    system, user = (message["content"] for message in request["messages"])
    assert (user, "tools" in request, len(system) < 5000) == ("shelved projects", False, True)
    for expected in ("Shelved means on hold", "in_progress", "supervisor (school.teacher.list)"):
        assert expected in system
    assert "school.project.delete" not in system


def test_words_go_through_the_mappers_and_programs(ask, model, api):
    client, courses, now = api("admin"), Course.objects, "2030-03-15T12:00:00Z"
    teacher, days = courses.first().teacher, [date(2030, 1, 31), date(2030, 2, 1), date(2030, 2, 28), date(2030, 3, 1)]
    courses.update(starts_on=date(2001, 1, 1))
    for course, day in zip(courses.all(), days, strict=False):
        courses.filter(pk=course.pk).update(starts_on=day)
    fee = sorted(courses.values_list("fee", flat=True))[courses.count() // 2]
    cases = [
        (("teacher", "equals", str(teacher).lower()), {"teacher": teacher}),
        (("is_online", "equals", True), {"is_online": True}),
        (("fee", "greater", f"{fee:.3f}"), {"fee__gt": fee}),
        (("starts_on", "equals", "last month"), {"starts_on__in": days[1:3]}),
        (("starts_on", "greater", "February 2030"), {"starts_on": days[3]}),
        (("starts_on", "between", "2030-01-31", "2030-02-01"), {"starts_on__in": days[:2]}),
    ]
    for parameter, expected in cases:
        model.will(proposes(COURSES, parameter))
        assert set(rows(client, ask("courses like so", now=now))) == set(courses.filter(**expected)) != set()
    model.will(proposes(COURSES, ("fee", "greater", "0.500"), order=["-fee"]))
    fees = [course.fee for course in rows(client, ask("los cursos más caros", language="es"))]
    assert fees == sorted(courses.filter(fee__gt=0.5).values_list("fee", flat=True), reverse=True)

    enrollment = Enrollment.objects.get(pk=Enrollment.objects.first().pk)
    model.will(proposes("school.enrollment.insert", ("course", "equals", enrollment.course.name)))
    form = client.get(ask("new enrollment")["url"]).context["adminform"].form
    assert form["course"].value() == str(enrollment.course_id)


def test_what_cannot_be_applied_is_reported_in_her_own_words(ask, model):
    wrong = [("shoe_size", "equals", "42"), ("credits", "equals", "several"), ("starts_on", "less", "whenever")]
    model.will(proposes(COURSES, *wrong, unused=["in French", "Call 555-0100"]))
    answer = ask(sentence := "courses of size 42 in french")
    assert (answer["url"], answer["parameters"]) == ("/admin/school/course/", [])
    assert {item["text"] for item in answer["unresolved"]} == {"in french", sentence, "42", "several", "whenever"}


def test_a_condition_that_the_model_loses_is_reported(ask, model):
    valueless = {"name": "online", "values": [""], "words": "online"}
    for parameters in ([valueless], [], [{"name": "fee", "values": None}]):
        model.will(says(json.dumps({"page": COURSES, "parameters": parameters})))
        (item,) = ask("list the courses that are online")["unresolved"]
        assert item["text"].endswith("online")


def test_this_is_the_record_that_she_is_on(ask, model, apollo):
    model.will(proposes("school.project.list", ("_record", "equals", "this"), goal="delete"))
    page = f"/admin/school/project/{apollo().pk}"
    assert ask("bin what I am looking at", url=f"{page}/change/")["url"] == f"{page}/delete/"
    assert "Apollo" not in model.heard
    assert ask("delete the project that I am looking at")["status"] == "NEEDS_INPUT"


def test_an_answer_meets_the_reading_that_asked_whatever_the_model_says_next(ask, model):
    some = Student.objects.first()
    twins = [Student.objects.create(**{**_fields(some), "first_name": n, "last_name": "Quill"}) for n in ("Ada", "Bo")]
    model.will(proposes("school.student.list", ("_record", "equals", "Quill"), goal="edit"), proposes(COURSES))
    question = ask(sentence := "edit the student with the feathery name")["clarification"]
    option = next(option for option in question["options"] if option["label"] == "Bo Quill")
    answers = [{"clarificationId": question["id"], "optionId": option["id"]}]
    answer = ask(sentence, answers)
    assert (answer["url"], answer["interpreter"]) == (f"/admin/school/student/{twins[1].pk}/change/", "model")
    assert ask(sentence, [{"clarificationId": question["id"], "text": "Ada"}])["url"].split("/")[4] == str(twins[0].pk)
    assert ask(sentence, answers, user="registrar")["code"] == "INVALID_ANSWER"
    assert ask("edit a student", answers)["code"] == "INVALID_ANSWER"
    assert ask(sentence, [{**answers[0], "clarificationId": question["id"] + "é"}])["code"] == "INVALID_ANSWER"
    assert len(model.requests) == 1

    model.will(Http(401), proposes(COURSES))
    question = ask("edit project")["clarification"]
    answer = ask("edit project", [{"clarificationId": question["id"], "text": "Apollo"}])
    assert answer["url"] == f"/admin/school/project/{Project.objects.get(name='Apollo').pk}/change/"


def _fields(student):
    return {"born_on": student.born_on, "year": student.year, "city": student.city}
