from dataclasses import replace

import pytest
from django.contrib.auth.models import User
from django.core import serializers
from django.db import connection
from django.utils import timezone
from guardian.shortcuts import assign_perm, remove_perm

from assistant.conversations import history, questions
from assistant.conversations.decisions import Decision
from assistant.conversations.drafts import Draft
from assistant.models import Conversation, Function, FunctionCall, Turn
from demo.models import Enrollment, Project, Student, Teacher
from intents import resolution
from intents.resolution import resolved
from realms.models import Realm
from security.caller import Caller
from security.errors import UsherError
from tests.assistant.client import shown

CLOSE = "set the status of project Apollo to closed"


def parked(turn):
    (call,) = turn["calls"]
    assert call["status"] == "AWAITING_CONFIRMATION"
    return call


def pick(turn, label):
    question = turn["clarification"]
    (option,) = [option for option in question["options"] if option["label"] == label]
    return [{"clarificationId": question["id"], "optionId": option["id"]}]


def test_it_is_the_record_from_the_turn_before(talk, apollo):
    admin = talk()
    page = admin.say("show project Apollo")
    assert page["url"] == page["resolution"]["url"] == f"/admin/school/project/{apollo().pk}/change/"
    turn = admin.say("set its status to closed")
    call = parked(turn)
    assert turn["reply"] == "Please confirm: Set project status (project: Apollo; status: Closed)."
    assert (turn["resolution"], apollo().status) == (None, "in_progress")
    assert admin.turns()["items"][-1]["calls"] == [call]

    done = admin.confirm(call)
    assert apollo().status == "closed"
    assert done["followUp"]["reply"] == done["response"]["message"]
    assert admin.confirm(call) == done
    assert [item["reply"] for item in admin.turns()["items"]] == [
        page["reply"],
        turn["reply"],
        done["followUp"]["reply"],
    ]


def test_the_page_that_she_went_to_last_wins_and_then_the_conversation(talk):
    admin, beacon = talk(), f"/admin/school/project/{Project.objects.get(name='Beacon').pk}/change/"
    admin.say("show project Apollo")
    assert shown(parked(admin.say("set its status to closed", url=beacon)))["project"] == "Beacon"
    admin.say("show project Aurora", url=beacon)
    assert shown(parked(admin.say("set its status to closed", url=beacon)))["project"] == "Aurora"


def test_a_remembered_record_is_authorized_again(talk, apollo):
    user = User.objects.get(username="richard")
    assign_perm("school.change_project", user, Project.objects.filter(name__in=["Apollo", "Beacon"]))
    his = talk(user)
    assert his.say("show project Apollo")["url"]
    call = parked(his.say("put it on hold"))
    assert shown(call)["project"] == "Apollo"
    his.dismiss(call)
    remove_perm("school.change_project", user, apollo())
    turn = his.say("put it on hold")
    assert (turn["calls"], bool(turn["clarification"])) == ([], True)
    assert "Apollo" not in str(turn)


def test_a_list_says_its_rows_and_can_be_narrowed(talk, api):
    admin, unpaid = talk(), Enrollment.objects.filter(is_paid=False)
    this_year = unpaid.filter(enrolled_at__year=timezone.now().year)
    assert 0 < this_year.count() < unpaid.count()
    for text, rows in (("show unpaid enrollments", unpaid), ("only this year's", this_year)):
        turn = admin.say(text)
        assert set(api("admin").get(turn["url"]).context["cl"].queryset) == set(rows)
        assert turn["rowCount"] == rows.count()
        assert f"{rows.count():,} rows" in turn["reply"]
        assert "paid: no" in turn["reply"]


@pytest.mark.parametrize("answer", ["Apollo", "the Apollo project"])
def test_missing_arguments_are_asked_for_one_by_one(talk, answer):
    admin = talk()
    turn = admin.say("set a project's status")
    assert (turn["reply"], turn["calls"], turn["resolution"]) == ("Which project?", [], None)
    assert admin.turns()["items"][-1]["clarification"] == turn["clarification"]
    assert "No project matches" in admin.say("Xanadu")["reply"]
    assert admin.say(answer)["reply"] == "Which status?"
    assert shown(parked(admin.say("on hold"))) == {"project": "Apollo", "status": "On hold"}
    assert not any(item["clarification"] for item in admin.turns()["items"])


def test_an_option_answers_the_open_question_once(talk):
    admin = talk()
    turn = admin.say("change the status of project Apollo")
    answers = pick(turn, "Closed")
    assert admin.say("", [{**answers[0], "optionId": "forged\0"}])["code"] == "INVALID_ANSWER"
    answered = admin.say("", answers)
    assert (answered["text"], shown(parked(answered))["status"]) == ("Closed", "Closed")
    assert admin.say(turn["text"], answers)["code"] == "INVALID_ANSWER"
    assert FunctionCall.objects.get().is_parked


def test_free_text_is_an_answer_unless_it_is_plainly_a_new_request(talk, apollo):
    admin = talk()
    for text, page in (
        ("show unpaid enrollments", "enrollment"),
        ("show project Beacon", "project"),
        ("online courses", "course"),
        ("please tell me the total budget", "project"),
        ("never mind", ""),
    ):
        assert admin.say("add a note to project Apollo")["reply"] == "Which note?"
        turn = admin.say(text)
        assert (turn["calls"], turn["clarification"]) == ([], None)
        assert page in turn["url"] if page else "dropped" in turn["reply"]
    admin.say("add a note to project Apollo")
    turn = admin.say("The students need a bigger room")
    assert (turn["calls"][0]["status"], turn["reply"]) == ("DONE", "The note was added to Apollo.")
    assert apollo().notes == "The students need a bigger room"
    for remark in ("Richard approved it", "budget approved"):
        admin.say("add a note to project Apollo")
        assert shown(admin.say(remark)["calls"][0])["note"] == remark

    admin = talk()
    assert admin.say("cancel a course")["reply"] == "Which course?"
    assert admin.say("show teachers")["rowCount"] == Teacher.objects.count()


def test_a_page_asks_too(talk):
    ada, _bruno = (Student.objects.create(first_name=name, last_name="Quillfeather") for name in ("Ada", "Bruno"))
    admin = talk()
    turn = admin.say("edit student Quillfeather")
    assert turn["resolution"]["status"] == "NEEDS_INPUT"
    assert admin.say("Ada")["url"] == f"/admin/school/student/{ada.pk}/change/"


def test_no_confirmation_needs_a_sure_and_complete_reading(talk, apollo, monkeypatch):
    admin, sentence, interpret = talk(), 'add the note "Ready" to project Apollo', resolution.interpret

    def doubting(**doubt):
        def read(inquiry):
            found = interpret(inquiry)
            if inquiry.sentence.text != sentence:
                return found
            reading = replace(found.readings[0], is_complete=doubt.get("is_complete", True), score=0.5)
            return replace(found, readings=(reading,), verdict=doubt.get("verdict", found.verdict), rivals=1)

        monkeypatch.setattr(resolution, "interpret", read)

    doubting(is_complete=False)
    assert [option["code"] for option in parked(admin.say(sentence))["confirmOptions"]] == ["confirm", "cancel"]
    doubting(verdict=questions.Verdict.UNSURE)
    assert admin.say(sentence)["reply"].endswith("Is this what you mean?")
    assert "dropped" in admin.say("no")["reply"]
    assert (admin.say(sentence)["calls"], apollo().notes) == ([], "")
    assert admin.say("Yes!")["calls"][0]["status"] == "DONE"
    monkeypatch.undo()
    assert admin.say(sentence)["calls"][0]["status"] == "DONE"
    assert apollo().notes == "Ready\nReady"


def test_a_new_message_cancels_the_parked_call_and_a_refused_one_does_not(talk, apollo):
    admin = talk()
    call = parked(admin.say(CLOSE))
    assert admin.say(" \0 ")["code"] == "BAD_INPUT"
    assert admin.say("a" * 1001)["code"] == "LIMIT_EXCEEDED"
    assert FunctionCall.objects.get().is_parked
    assert admin.say("show teachers")["reply"].startswith("Not confirmed, so nothing was done: Set project status")
    late = admin.confirm(call)
    assert (late["status"], late["followUp"], apollo().status) == ("CANCELLED", None, "in_progress")
    assert admin.dismiss(parked(admin.say(CLOSE)))["followUp"]["reply"] == "Nothing was changed."


def test_it_declines_what_it_cannot_or_may_not_do(talk):
    turn = talk().say("what is the weather like on Jupiter?")
    assert turn["reply"]
    assert (turn["url"], turn["resolution"], turn["calls"], turn["clarification"]) == (None, None, [], None)
    turn = talk("registrar").say(CLOSE)
    assert not turn["calls"]
    assert "project status" not in str(turn).lower()


def test_a_protected_name_is_in_no_reply_or_stored_row(talk):
    Realm.objects.filter(name="att:school.project").update(feedback="extracted_description")
    admin = talk()
    said = [admin.say("show project Lighthose"), admin.say("set its status to on hold")]
    said.append(admin.confirm(parked(said[-1])))
    assert Project.objects.get(name="Lighthouse").status == "on_hold"
    rows = [*Conversation.objects.all(), *Turn.objects.all(), *FunctionCall.objects.all()]
    assert "Lighthouse" not in str(said) + serializers.serialize("json", rows)


def test_a_conversation_speaks_the_language_of_its_context(talk):
    Function.objects.filter(name="set_project_status").update(
        title={"en": "Set project status", "es": "Cambiar estado"}
    )
    admin = talk()
    question = admin.say("cambiar estado del proyecto Apollo", language="es")["clarification"]
    assert "Cerrado" in [option["label"] for option in question["options"]]
    call = parked(admin.say("cerrado", language="es"))
    assert (call["title"], shown(call)["status"]) == ("Cambiar estado", "Cerrado")
    assert "Cerrado" in admin.confirm(call)["followUp"]["reply"]


def test_a_turn_is_decided_outside_a_transaction_and_then_logged(talk, monkeypatch):
    depth, understand, seen = len(connection.atomic_blocks), resolution.understand, []
    monkeypatch.setattr(
        resolution, "understand", lambda *a, **k: seen.append(len(connection.atomic_blocks)) or understand(*a, **k)
    )

    def log(resolution, **kwargs):
        seen.append(resolution.intent.name)

    resolved.connect(log)
    talk().say(CLOSE)
    resolved.disconnect(log)
    assert seen == [depth, "function:set_project_status"]


def test_of_two_answers_decided_at_once_only_the_first_counts(talk):
    admin, caller = talk(), Caller.for_user(User.objects.get(username="admin"))
    admin.say("add a note to project Apollo")
    before = history.find(caller, admin.conversation)
    admin.say("Ready")
    with pytest.raises(UsherError, match="does not belong"):
        Draft.begin(caller, before, "Ready", Decision(history.memory_of(before)), is_answer=True)
