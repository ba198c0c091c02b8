"""Words that fit several tables, as most do in a large admin."""

import pytest

from tests.intents.sentences.asking import ask, check_list, courses, projects, students


def queries(text):
    return [reading.query for reading in ask(text).interpretation.readings if reading.query]


@pytest.mark.parametrize("text", ["teachers not in Science", "teachers whose department is not Science"])
def test_the_named_entitys_field_hides_that_of_its_neighbours(text):
    uses = {use for reading in ask(text).interpretation.readings for _words, use in reading.phrases}
    assert {use for use in uses if "department" in use and "where" in use} == {"where school.teacher department"}


def test_an_empty_table_is_measured_only_when_it_is_named():
    assert queries("total amount")[0].subject == "school.project.list"
    projects().delete()
    assert "school.project.list" not in [query.subject for query in queries("total amount")]
    assert queries("total budget of the projects")[0].subject == "school.project.list"


def test_a_record_that_is_called_by_an_everyday_word_does_not_take_it():
    courses(name="Applied Logic").update(name="Again")
    courses(name="Literature and Analysis").update(name="Leave")
    check_list("show students again", students())
    check_list("students, leave out London", students().exclude(city="London"))
    check_list("students enrolled in Again", students(enrollments__course__name="Again"))
