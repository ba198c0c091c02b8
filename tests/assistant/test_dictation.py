"""A function writes what the user said, to the record that she meant, or else waits for her."""

import pytest
from django.contrib.auth.models import User

from assistant.functions import Call, Response, function
from assistant.models import FunctionCall
from demo.models import Project
from intents.index.build import reindex
from tests.assistant.client import shown

WAITING = "AWAITING_CONFIRMATION"


def notes():
    return dict(Project.objects.exclude(notes="").values_list("name", "notes"))


def outcome(turn):
    return [(call["status"], shown(call)) for call in turn["calls"]]


@pytest.fixture
def on_apollo(apollo):
    Project.objects.update(notes="")
    return f"/admin/school/project/{apollo().pk}/change/"


def test_only_what_was_said_outright_is_written_at_once(talk, on_apollo):
    admin = talk()
    assert outcome(admin.say("Add a note to project Aurora: budget approved", url=on_apollo)) == [
        ("DONE", {"project": "Aurora", "note": "budget approved"})
    ]
    for text, project, note in [
        ("add a note: Beacon has the same problem", "Apollo", "Beacon has the same problem"),
        ("add a note to this project: call the lab", "Apollo", "call the lab"),
        ("add a note to Aurora because I forgot", "Aurora", "I forgot"),
        ("I added a note to Aurora: call the lab", "Aurora", "call the lab"),
        ("add a note to Lighthose: call the lab", "Lighthouse", "call the lab"),
    ]:
        admin.conversation = None
        assert outcome(admin.say(text, url=on_apollo)) == [(WAITING, {"project": project, "note": note})], text
    for text, reply in [
        ("Add a note to project Xanadu: budget approved", "No project matches “Xanadu”"),
        ("Add a note please", "Which note?"),
        ("Can I add a note later?", ""),
        ("don't add a note to Apollo: no need", "nothing was done"),
    ]:
        admin.conversation = None
        turn = admin.say(text, url=on_apollo)
        assert (turn["calls"], reply in turn["reply"]) == ([], True), text
    assert notes() == {"Aurora": "budget approved"}


def test_what_she_says_about_a_question_is_not_its_answer(talk, on_apollo):
    admin = talk()
    assert admin.say("Add a note to Aurora")["reply"] == admin.say("Aurora")["reply"] == "Which note?"
    for text, project in [("Ember, not Aurora", "Ember"), ("Sorry, I meant Beacon", "Beacon")]:
        assert admin.say(text)["reply"] == f"Add project note (project: {project}).\nWhich note?"
    assert admin.say("Bring the ladder back")["calls"][0]["status"] == "DONE"
    admin.say("Add a note to Aurora")
    assert "No project matches “Xanadu”" in admin.say("Sorry, I meant Xanadu")["reply"]
    for text in ["Never mind, thanks", "no thanks", "oh, forget it, I'll do it myself"]:
        admin.say("Add a note to Aurora")
        assert "dropped" in admin.say(text)["reply"], text
    for text in ["Sorry for the delay", "hold on", "wrong project"]:
        admin.say("Add a note to Aurora")
        assert outcome(admin.say(text)) == [(WAITING, {"project": "Aurora", "note": text})]
    admin.say("Add a note to Aurora")
    assert admin.say("show unpaid enrollments")["url"]

    admin.conversation = None
    admin.say("add a note", url=on_apollo)
    admin.say("no, the Harbor project", url=on_apollo)
    admin.say("Book the hall", url=on_apollo)
    assert notes() == {"Beacon": "Bring the ladder back", "Harbor": "Book the hall"}


def test_a_typed_yes_keeps_the_call_and_a_no_dismisses_it(talk, apollo):
    admin = talk()
    (call,) = admin.say("close Apollo")["calls"]
    for turn in map(admin.say, ["yes", "ok, go ahead", "Yes, close it"]):
        assert ("“Confirm”" in turn["reply"], turn["calls"], apollo().status) == (True, [], "in_progress")
    assert (admin.confirm(call)["status"], apollo().status) == ("DONE", "closed")

    (call,) = admin.say("put Apollo on hold")["calls"]
    assert admin.say("no")["reply"] == "Nothing was changed."
    assert (admin.confirm(call)["status"], apollo().status) == ("CANCELLED", "closed")


def test_each_record_gets_its_call_and_no_other_sentence_closes_one(talk):
    admin = talk()
    assert outcome(admin.say("Close Apollo and Aurora")) == [
        (WAITING, {"project": name, "status": "Closed"}) for name in ("Apollo", "Aurora")
    ]
    for text in ["show projects", "show project Beacon"]:
        assert admin.say(text)["url"]
    assert outcome(admin.say("close it")) == [(WAITING, {"project": "Beacon", "status": "Closed"})]
    for text in [
        "Reopen Beacon",
        "take Beacon off hold",
        "don't close Beacon",
        "close all projects but Beacon",
        "close Beacon and put Aurora on hold",
    ]:
        admin.conversation = None
        assert not any(call["name"] == "set_project_status" for call in admin.say(text)["calls"]), text
    assert "Apollo is “In progress”" in admin.say("How is Apollo going?")["reply"]


def test_prepositions_and_me_choose_the_arguments(talk, regenerate, apollo):
    @function(permission="school.change_project", ask_for_confirmation=False)
    def wire(call: Call, destination: Project, source: Project) -> Response:
        """Wire money between two projects."""
        return Response.to_user(f"{source} > {destination}")

    @function(permission="school.change_project", ask_for_confirmation=False)
    def ship_crate(call: Call, source: str, destination: str) -> Response:
        return Response.to_user(f"{source} > {destination}")

    @function(permission="school.change_project", ask_for_confirmation=False)
    def swap_rooms(call: Call, one: Project, other: Project) -> Response:
        return Response.to_user("Swapped.")

    @function(permission="school.change_project", ask_for_confirmation=False)
    def entrust_project(call: Call, project: Project, keeper: User) -> Response:
        return Response.to_user(f"{project} > {keeper}")

    regenerate()
    reindex()
    admin = talk()
    for text, reply in {
        "wire money from Harbor to Ember": "Harbor > Ember",
        "wire money to Harbor from Ember": "Ember > Harbor",
        "ship a crate to York from Leeds": "Leeds > York",
        "ship a crate from leeds to york": "leeds > york",
        f"entrust project {apollo().pk} to me": "Apollo > admin",
    }.items():
        assert admin.say(text)["reply"] == reply, text
    assert outcome(admin.say("swap rooms Harbor Ember")) == [(WAITING, {"one": "Harbor", "other": "Ember"})]
    for text in ["we shipped a crate from Leeds to York", "crate from Leeds to York"]:
        assert outcome(admin.say(text)) == [(WAITING, {"source": "Leeds", "destination": "York"})], text
    assert "Not applied: “or Hull”" in admin.say("ship a crate from Leeds to York or Hull")["reply"]
    assert FunctionCall.objects.filter(status="done").count() == 5
