"""The command bar's ranked list, and corrections of its first offer."""

import pytest

from assistant.models import FunctionCall
from demo.models import Course, Project
from intents.models import LoggedRequest

pytestmark = pytest.mark.usefixtures("indexed_school")

OFFERS = """query($text: String!, $answers: [AnswerInput!], $context: ContextInput) {
    offers(text: $text, answers: $answers, context: $context) {
        isForConversation ranked { kind title pick { clarificationId optionId } }
        chips { parameter { feedback } changeId replacements removal { clarificationId optionId } }
        resolution { status url result { rows { value } } }
    }
}"""


def offers(client, text, *answers, **context):
    return client.run(OFFERS, text=text, answers=answers, context=context)["data"]["offers"]


def test_a_function_is_offered_to_those_who_may_call_it_and_is_not_run(api):
    text, notes = 'Add a note to Apollo: "approved"', Project.objects.get(name="Apollo").notes
    found = offers(api("admin"), text)
    assert (found["ranked"][0]["kind"], found["isForConversation"]) == ("FUNCTION", True)
    assert [chip["removal"] for chip in found["chips"]] == [None, None]
    assert not FunctionCall.objects.exists()
    assert not LoggedRequest.objects.exists()
    assert Project.objects.get(name="Apollo").notes == notes
    assert "note" not in str([offer["title"] for offer in offers(api("registrar"), text)["ranked"]]).split("(")[0]


def test_an_answer_is_computed_again_with_a_corrected_chip(api):
    admin, text = api("admin"), "how many courses have more than 4 credits"
    [chip] = offers(admin, text)["chips"]
    changed = {"clarificationId": chip["changeId"], "text": "under 3"}
    for answer, rows in [(changed, Course.objects.filter(credits__lt=3)), (chip["removal"], Course.objects.all())]:
        assert offers(admin, text, answer)["resolution"]["result"]["rows"] == [[{"value": rows.count()}]]


def test_a_correction_holds_for_one_user_and_one_sentence(api):
    [chip] = offers(api("admin"), "advanced courses")["chips"]
    for user, text in [("registrar", "advanced courses"), ("admin", "the advanced courses")]:
        [error] = api(user).run(OFFERS, text=text, answers=[chip["removal"]])["errors"]
        assert error["extensions"]["code"] == "INVALID_ANSWER"


def test_a_chip_is_not_changed_to_a_row_that_she_cannot_see(api):
    richard, hidden = (
        api("richard"),
        Course.objects.exclude(teacher__first_name="Richard").get(name__startswith="Literature and"),
    )
    text = f"edit course {Course.objects.filter(teacher__first_name='Richard').first().name}"
    [chip] = offers(richard, text)["chips"]
    found = offers(richard, text, {"clarificationId": chip["changeId"], "text": hidden.name})
    assert chip["replacements"] == []
    assert found["resolution"]["url"] is None
