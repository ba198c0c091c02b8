"""`resolve_intent` and the playground show which words went where."""

from io import StringIO

from django.contrib.auth.models import User
from django.core.management import call_command
from django.urls import reverse

from tests.intents.sentences.asking import courses

SENTENCE = "how many advanced courses have more than 3 credits"


def test_the_command_shows_the_answer_and_the_phrases():
    lines = call_command("resolve_intent", SENTENCE, user="admin", stdout=StringIO()).splitlines()
    lines = [line.strip() for line in lines]
    assert str(courses(level="advanced", credits__gt=3).count()) in lines
    assert "'advanced' -> where school.course level" in lines
    assert "'more than 3 credits' -> where school.course credits greater" in lines


def test_the_playground_shows_the_phrases_of_a_query_and_the_arguments_of_a_form(client):
    client.force_login(User.objects.get(username="admin"))
    playground = reverse("admin:usher_intents_playground_changelist")
    for sentence, words, use in [
        (SENTENCE, "advanced", "where school.course level"),
        ("enroll Emma Smith in Literature", "Emma Smith", "student"),
    ]:
        page = client.post(playground, {"sentence": sentence, "language": "en"})
        assert f'<mark>{words}</mark> <span class="usher-note">→ {use}' in page.text
        assert ("<td>Number of courses" in page.text) == (sentence == SENTENCE)
