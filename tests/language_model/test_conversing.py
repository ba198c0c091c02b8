import json

from django.contrib.auth.models import User

from assistant.conversations import dialogue, transcript, turns
from assistant.models import Turn
from demo.models import Course, Project
from intents.models import LoggedRequest
from security.caller import Caller
from tests.assistant.client import shown
from tests.language_model.server import HANG, Http, calls, proposal, says

CANCEL = ("cancel_course", {"course": "Literature"})


def close(project):
    return "set_project_status", {"project": project, "status": "closed"}


def test_a_page_is_a_tool_and_later_calls_draw_on_it(talk, model, apollo):
    admin = talk()
    model.will(calls(("open_page", proposal("school.project.list", ("_record", "equals", "apollo"), goal="view"))))
    turn = admin.say("how is the moon project doing")
    assert (turn["url"], turn["interpreter"]) == (f"/admin/school/project/{apollo().pk}/change/", "model")
    tools = {tool["function"]["name"]: tool["function"] for tool in model.requests[0]["tools"]}
    assert tools["set_project_status"]["parameters"]["required"] == ["project", "status"]
    assert "closed" in tools["set_project_status"]["parameters"]["properties"]["status"]["enum"]
    assert "response_format" not in model.requests[0]

    for name in ("Apollo", "this"):
        model.will(calls(close(name), encode=dict))
        (call,) = admin.say("we are through with that")["calls"]
        assert (shown(call), apollo().status) == ({"project": "Apollo", "status": "Closed"}, "in_progress")
        assert "project: Apollo" in model.requests[0]["messages"][4]["content"]
    model.will(says("Never asked."))
    done = admin.confirm(call)
    assert (apollo().status, done["followUp"]["reply"], model.requests) == ("closed", done["response"]["message"], [])


def test_a_change_that_the_model_reads_waits_on_its_card(talk, model, apollo, settings):
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    admin = talk()
    model.will(calls(("open_page", proposal("school.project.list", ("_record", "equals", "apollo"), goal="delete"))))
    (call,) = admin.say("we have no use for the moon project")["calls"]
    assert (call["title"], call["status"]) == ("Delete 1 project", "AWAITING_CONFIRMATION")
    Project.objects.filter(pk=apollo().pk).update(budget=1)
    model.will(says("Never asked."))
    assert (admin.confirm(call)["status"], model.requests) == ("FAILED", [])


def test_a_response_for_the_model_goes_back_to_it_after_the_confirmation(talk, model):
    admin = talk()
    model.will(calls(CANCEL), says("It is off.\nAnything else?"))
    (call,) = admin.say("drop Literature")["calls"]
    done = admin.confirm(call, "keep")
    assert model.results == ["Literature and Analysis is cancelled."]
    assert (done["followUp"]["reply"], done["followUp"]["interpreter"]) == ("It is off.\nAnything else?", "model")
    assert (admin.confirm(call, "keep"), len(model.requests)) == (done, 2)
    logged = LoggedRequest.objects.values_list("resolver", "outcome", "prompt_tokens")
    assert list(logged) == [("function:cancel_course", "resolved", 100)] * 2

    model.will(calls(CANCEL), calls(("open_page", proposal("school.course.list"))))
    failed = admin.confirm(admin.say("cancel the course again")["calls"][0], "keep")
    assert model.results[1:] == ["Error: Literature and Analysis is already cancelled."]
    assert (failed["status"], failed["followUp"]["url"]) == ("FAILED", "/admin/school/course/")


def test_a_model_that_repeats_a_call_is_left_only_words(talk, model):
    admin = talk()
    model.will(lambda request: calls(CANCEL) if "tools" in request else says("It is off."))
    follow_up = admin.confirm(admin.say("drop Literature")["calls"][0], "keep")["followUp"]
    assert (follow_up["reply"], follow_up["calls"]) == ("It is off.", [])
    assert model.results[1:] == ["Error: That call was made already."]


def test_a_call_that_was_read_locally_reports_to_the_model_too(talk, model):
    model.configure(ASK="when_unsure")
    model.will(Http(401))
    admin = talk()
    turn = admin.say("cancel course Literature and Analysis")
    assert (turn["interpreter"], model.requests) == ("local", [])
    follow_up = admin.confirm(turn["calls"][0], "keep")["followUp"]
    assert model.results == [follow_up["reply"]] == ["Literature and Analysis is cancelled."]
    assert follow_up["interpreter"] == "local_fallback"


def test_each_of_several_calls_is_confirmed_on_its_own(talk, model, apollo):
    admin = talk()
    Project.objects.update(status="in_progress")
    model.will(calls(close("Apollo"), CANCEL, close("Beacon"), close("Apollo"), close("Nowhere")), says("Noted."))
    turn = admin.say("close three projects and drop Literature")
    first, second, third = turn["calls"]
    assert "Left out: Argument “project”: no project matches that." in turn["reply"]
    assert admin.confirm(second, "keep")["followUp"]["reply"] == "Noted."
    assert [result[:7] for result in model.results] == ["Not run", "Literat", "Not run", "Error: ", "Error: "]
    assert admin.confirm(first, "cancel")["status"] == "CANCELLED"
    assert admin.confirm(third)["status"] == "DONE"
    assert (apollo().status, Project.objects.get(name="Beacon").status) == ("in_progress", "closed")

    model.will(calls(close("Apollo")), says("Fine."))
    admin.say("Apollo after all")
    admin.say("thinking about it")
    assert [result[:8] for result in model.results] == [
        "Not run.",
        "Literatu",
        "Done. Th",
        "Error: T",
        "Error: A",
        "Not run.",
    ]


def test_bad_calls_go_back_to_the_model_for_a_few_rounds(talk, model):
    admin = talk()
    model.will(
        calls(("make coffee!", {}), ("open_page", {"page": "made.up"})),
        calls(("set_project_status", '{"project": "Apo'), encode=str),
        calls(("add_project_note", {"project": "Apollo", "note": 5})),
        calls(close("Apollo")),
    )
    assert admin.say("wrap Apollo up")["calls"][0]["name"] == "set_project_status"
    for result, expected in zip(model.results, ["No function", "no valid", "an object", "expected text"], strict=True):
        assert expected in result

    for endless, rounds in [
        (calls(("nothing", {})), dialogue.MOST_ROUNDS),
        (says('<tool_call>{"name'), 1),
        (says(""), 1),
    ]:
        model.will(endless)
        turn = admin.say("list courses")
        assert (turn["url"], turn["interpreter"]) == ("/admin/school/course/", "local_fallback")
        assert ("went on without it" in turn["reply"], len(model.requests)) == (True, rounds)


def test_a_reading_function_runs_at_once_and_the_model_takes_over(runs, talk, model):
    model.will(calls(("echo", {"text": "raw result"})), says("In other words."))
    turn = talk().say("look it up")
    assert (turn["reply"], turn["calls"][0]["status"]) == ("In other words.", "DONE")
    assert model.results == ["raw result"]

    model.configure(TIMEOUT=1)
    model.will(calls(("echo", {"text": "raw result"})), HANG)
    turn = talk().say("look it up")
    assert (turn["reply"], turn["interpreter"], len(runs)) == ("raw result", "local_fallback", 2)


def test_her_answer_goes_to_whoever_asked(talk, model):
    admin = talk()
    model.configure(ASK="when_unsure")
    model.will(says("Which project?"), calls(close("Apollo")))
    admin.say("zxqv wibble")
    assert admin.say("show project Apollo")["calls"][0]["name"] == "set_project_status"

    model.will(calls(("open_page", proposal("school.project.list", goal="edit"))), says("Never asked."))
    assert admin.say("project zxqv wibble")["clarification"]["question"] == "Which project?"
    turn = admin.say("Beacon")
    assert turn["url"] == f"/admin/school/project/{Project.objects.get(name='Beacon').pk}/change/"
    assert (turn["interpreter"], len(model.requests)) == ("model", 1)


def test_history_stays_within_its_budget(talk, model):
    admin = talk()
    model.will(calls(close("Apollo")))
    for number in range(8):
        admin.say(f"message{number} " + "wibble" * 150)
    earlier = model.requests[-1]["messages"][1:-1]
    assert len(json.dumps(earlier, ensure_ascii=False)) <= transcript.BUDGET
    assert ("message6" in str(earlier), "message0" in str(earlier)) == (True, False)
    assert set(model.results) == {"Not run. The user did not confirm it."}


def test_a_follow_up_gives_way_to_a_newer_message(talk, model, monkeypatch):
    admin, carry_on = talk(), dialogue.Dialogue.carry_on

    def interrupted(*arguments):
        decision = carry_on(*arguments)
        turns.send(Caller.for_user(User.objects.get(username="admin")), "hello", conversation_id=admin.conversation)
        return decision

    monkeypatch.setattr(dialogue.Dialogue, "carry_on", interrupted)
    model.will(calls(CANCEL), calls(close("Apollo")), says("Hello."))
    follow_up = admin.confirm(admin.say("drop Literature")["calls"][0], "keep")["followUp"]
    assert (follow_up["reply"], follow_up["calls"]) == ("Literature and Analysis is cancelled.", [])
    assert Turn.objects.latest("id").reply == "Hello."
    assert Course.objects.get(name="Literature and Analysis").is_cancelled
