"""The sentences that the demo offers, from the endpoint to the page."""

import pytest

from demo.management.commands.demo import COMMANDS, PAGES, QUESTIONS
from demo.models import Course
from realms.models import Realm

pytestmark = pytest.mark.usefixtures("indexed_school")

QUERY = "query($text: String!) { resolveIntent(text: $text) { url unresolved { text } parameters { name feedback } } }"


def follow(client, text):
    answer = client.run(QUERY, text=text)["data"]["resolveIntent"]
    assert answer["url"], text
    assert answer["unresolved"] == [], text
    page = client.get(answer["url"])
    assert page.status_code == 200, text
    return page, {parameter["name"]: parameter["feedback"] for parameter in answer["parameters"]}


def test_enrolling_with_each_kind_of_feedback(api):
    course = Course.objects.get(name="Literature and Analysis")
    for feedback, shown in [
        ("extracted_description", "Literature"),
        ("mapped_description", course.name),
        ("mapped_value", str(course.pk)),
    ]:
        Realm.objects.filter(name="att:school.course").update(feedback=feedback)

        page, told = follow(api("registrar"), "Enroll Emma Smith in Literature")

        assert page.request["PATH_INFO"] == "/admin/school/enrollment/add/"
        assert " selected>Emma Smith<" in page.text
        assert " selected>Literature and Analysis<" in page.text
        assert told == {"student": "Emma Smith", "course": shown}


@pytest.mark.parametrize("user", ["admin", "richard"])
def test_the_first_fifty_courses_of_a_teacher_by_name(api, user):
    page, _told = follow(api(user), "Show me the first 50 courses taught by Richard, ordered by course name")

    his = Course.objects.filter(teacher__first_name="Richard").order_by("name")
    assert page.context["cl"].result_count == his.count() > 50
    assert list(page.context["cl"].result_list) == list(his[:50])


def test_every_suggested_sentence_gives_what_it_is_listed_under(api, settings):
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    query = "query($text: String!) { offers(text: $text) { ranked { kind } resolution { status } } }"
    for sentence in PAGES:
        follow(api("admin"), sentence)
    for sentences, kinds in [(QUESTIONS, ["ANSWER"]), (COMMANDS, ["CHANGE", "FUNCTION"])]:
        for sentence in sentences:
            offers = api("admin").run(query, text=sentence)["data"]["offers"]
            assert offers["resolution"]["status"] == "RESOLVED", sentence
            assert offers["ranked"][0]["kind"] in kinds, sentence
