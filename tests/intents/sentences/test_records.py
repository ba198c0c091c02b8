"""Sentences about one record: its pages, and the forms that add and change it."""

import pytest
from django.contrib.auth.models import User

from demo.models import Project, Student
from intents.enums import Operator
from intents.models import Parameter
from intents.query.tree import Change
from intents.resolution import Answer, Status
from tests.intents.sentences.asking import (
    ADMIN,
    EMMA,
    ask,
    enrollments,
    opened,
    page,
    projects,
    sentences,
    students,
    teachers,
    told,
    whole,
)


def filled_in(answer):
    return opened(whole(answer))["adminform"].form.initial


@sentences(
    {
        "new student Ana de Souza, ana@example.org": {
            "first_name": "Ana",
            "last_name": "de Souza",
            "email": "ana@example.org",
        },
        "add student first name Omar last name Reyes": {"first_name": "Omar", "last_name": "Reyes"},
        "add student Dr. Omar Reyes": {"first_name": "Omar", "last_name": "Reyes"},
        "add a $50 project": {"budget": "50"},
        "make a closed project": {"status": "closed"},
        "register Alfie Trent as a senior student": {"first_name": "Alfie", "last_name": "Trent", "year": "4"},
        "add a senior": {"year": "4"},
        "add a student named Ida Okoro who has a scholarship": {
            "first_name": "Ida",
            "last_name": "Okoro",
            "has_scholarship": "1",
        },
        "new project: This way up": {"name": "This way up"},
        "new course Salt & Pepper starting 1 July": {"name": "Salt & Pepper", "starts_on": "2026-07-01"},
    }
)
def test_add_forms(text, expected):
    assert filled_in(answer := ask(text)) == expected, told(answer)


def test_an_add_form_takes_a_related_record():
    answer = ask("create a project called Friday Night Lab supervised by Richard")
    assert filled_in(answer) == {"name": "Friday Night Lab", "supervisor": str(teachers(first_name="Richard").get().pk)}


def test_the_noun_in_a_columns_name_vouches_for_no_text():
    Parameter.objects.filter(resolver__name="school.project.insert", name="name").update(label="project code")
    assert filled_in(ask("I would like to set up a closed project")) == {"status": "closed"}


def test_she_is_asked_which_column_a_number_is_for():
    text, notes = (
        "add a project for $300",
        Parameter.objects.filter(resolver__name="school.project.insert", name="notes"),
    )
    notes.update(data_type="numeric", label="total")
    asked = ask(text).clarification
    assert asked, told(ask(text))
    assert [option.label for option in asked.options] == ["budget", "total"]
    assert filled_in(ask(text, answers=[Answer(asked.id, text="the budget")])) == {"budget": "300"}


def test_new_records_are_not_an_add_form():
    answer = ask("new students")
    assert answer.clarification or (answer.url and "cl" in opened(answer)), told(answer)


@sentences(
    {
        "Emma Smith": "student/{emma}/change/",
        "what is Emma Smith's email?": "student/{emma}/change/",
        "student #{emma}": "student/{emma}/change/",
        "history of Emma Smith": "student/{emma}/history/",
        "get rid of the Apollo project": "project/{apollo}/delete/",
        "Apollo is a duplicate, delete it": "project/{apollo}/delete/",
        "Emma Smith has moved away, please remove her": "student/{emma}/delete/",
        "delete project Apollo because it was abandoned": "project/{apollo}/delete/",
        "edit project Delete": "project/{command}/change/",
        "open the latest enrollment": "enrollment/{latest}/change/",
    }
)
def test_a_records_pages(text, expected):
    apollo = projects(name="Apollo").get()
    keys = {
        "apollo": apollo.pk,
        "emma": students(**EMMA).get().pk,
        "command": Project.objects.create(name="Delete", supervisor=apollo.supervisor).pk,
        "latest": enrollments().latest("enrolled_at").pk,
    }
    answer = ask(text.format(**keys))
    assert answer.url == ADMIN + expected.format(**keys), told(answer)


def test_a_users_password_form():
    assert page("change the password of registrar")["original"] == User.objects.get(username="registrar")
    assert ask("change the password of registrar").url.endswith("/password/")


def test_a_change_form_is_filled_in():
    shown = page("change the budget of Apollo to 300")
    assert (shown["original"].name, shown["adminform"].form.initial["budget"]) == ("Apollo", "300")


def test_a_record_is_found_beside_a_flag_that_it_is_to_get():
    students(**EMMA).update(has_scholarship=False)
    shown = page("give Emma Smith a scholarship")
    assert (str(shown["original"]), bool(shown["adminform"].form["has_scholarship"].value())) == ("Emma Smith", True)


def test_a_member_is_added_on_the_change_form():
    apollo, emma = projects(name="Apollo").get(), students(**EMMA).get()
    shown = page("add Emma Smith to project Apollo")
    assert shown["original"] == apollo
    assert set(map(str, shown["adminform"].form["members"].value())) == {
        str(member.pk) for member in (emma, *apollo.members.all())
    }


@pytest.mark.parametrize(
    "text",
    [
        "remove Priya Ivanov from project Apollo",
        "remove Camila van Dijk's scholarship",
        "don't delete project Apollo",
        "Apollo is fine, don't delete it",
        "Apollo has a wrong budget, delete it",
    ],
)
def test_what_is_no_deletion_never_leads_to_one(text):
    priya, _is_new = Student.objects.get_or_create(first_name="Priya", last_name="Ivanov")
    Student.objects.update_or_create(first_name="Camila", last_name="van Dijk", defaults={"has_scholarship": True})
    projects(name="Apollo").get().members.add(priya)
    answer = ask(text)
    assert "delete" not in (answer.url or ""), told(answer)


@pytest.mark.parametrize("text", ["delete project Apollo Thirteen", "delete teacher Richard Zappa"])
def test_a_name_that_half_fits_opens_nothing(text):
    assert (answer := ask(text)).url is None, told(answer)


@sentences({"open the project Pulsar": "No project matches “Pulsar”", "enrollment 99999": "No enrollment matches"})
def test_a_record_that_is_not_there_is_asked_about(text, expected):
    answer = ask(text)
    assert answer.status is Status.NEEDS_INPUT, told(answer)
    assert expected in answer.clarification.question


def test_a_common_name_is_told_apart_by_a_filter():
    Student.objects.bulk_create(Student(first_name="Ike", last_name=f"Doe{n}", city="Lima") for n in range(200))
    wanted = Student.objects.create(first_name="Ike", last_name="Roe", city="Quito")
    assert (answer := ask("open student Ike from Quito")).url == f"{ADMIN}student/{wanted.pk}/change/", told(answer)


@pytest.mark.parametrize(
    "text", ["open Ike Roe", "delete student Ike Roe", "Ike Roe's email", "enroll Ike Roe in Literature"]
)
def test_namesakes_are_told_apart_and_a_number_picks_by_place(text):
    twins = [Student.objects.create(first_name="Ike", last_name="Roe", city=city) for city in ("Lima", "Quito")]
    asked = ask(text).clarification
    assert asked, told(ask(text))
    first, second = (option.label for option in asked.options)
    assert first != second
    picked = whole(ask(text, answers=[Answer(asked.id, text="2")])).arguments[0].raw
    assert picked == [twin.pk for twin in twins if twin.city in second]


def test_a_verb_that_she_may_not_use_is_not_answered_with_a_view():
    assert ask("course Literature", user="registrar").url
    assert ask("delete course Literature", user="registrar").url is None
    assert ask("record a teacher", user="richard").url is None


def test_on_a_records_page_a_bare_field_is_that_records():
    url = f"{ADMIN}project/{projects(name='Apollo').get().pk}/change/"
    shown = page("set the budget to 300", url=url)
    assert (shown["original"].name, shown["adminform"].form.initial["budget"]) == ("Apollo", "300")


def test_an_unknown_new_owner_is_looked_for_among_the_owners():
    assert "No teacher matches “Ana”" in ask("move Richard's courses to Ana").clarification.question


@pytest.mark.parametrize("text", ["increase the fee by 10%", "set the fee of my courses to 5"])
def test_a_new_value_is_never_a_filter(text):
    assert "fee" not in ((answer := ask(text)).url or ""), told(answer)


@pytest.mark.parametrize("text", ["mark the paid enrollments as withdrawn", "set the paid enrollments to withdrawn"])
def test_no_reading_of_a_change_filters_by_the_new_state(text):
    changes = [
        one.query for one in ask(text).interpretation.readings if one.query and isinstance(one.query.purpose, Change)
    ]
    assert changes
    assert not [query for query in changes if "withdrawn" in repr(query.where)]


def test_those_that_lack_a_relation_can_be_given_it():
    query = ask("assign the students with no advisor to Richard").interpretation.readings[0].query
    assert (query.where.path, query.where.operator) == ("advisor", Operator.EMPTY)
    assert [assignment.field for assignment in query.purpose.assignments] == ["advisor"]
