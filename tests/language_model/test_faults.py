import json
import threading
from contextlib import suppress
from io import StringIO

import psycopg
import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from hypothesis import given
from hypothesis import strategies as st

from intents.interpreters.llm import client
from intents.interpreters.llm.client import ModelError
from intents.interpreters.llm.proposals import validate
from tests.language_model.server import HANG, HANG_UP, TRICKLE, Http, calls, completion, proposal, proposes, says

COURSES = "school.course.list"
LOCAL_ANSWER = ("/admin/school/course/", "local_fallback")


def outcome(answer):
    return answer["url"], answer["interpreter"]


def test_an_unusable_answer_leaves_the_local_one(ask, model):
    unusable = [
        Http(401),
        Http(302, headers={"Location": f"{model.url}/elsewhere"}),
        Http(body="<html>Welcome</html>"),
        Http(body={"choices": []}),
        Http(body={"choices": [{"message": {"content": 5, "tool_calls": [None]}}]}),
        Http(body='{"choices": [{"message": {"content": "\\ud800"}}]}'),
        says("x" * 1_100_000),
        says(None),
        says("Certainly! You want the courses."),
        says('{"page": "school.course.list", "parameters": ['),
        says('{"a":' * 3000 + "1" + "}" * 3000),
        says("{}"),
        says(json.dumps({"page": COURSES, "parameters": "all"})),
        proposes("made.up"),
        proposes(COURSES, ("fee", "regex", "1")),
        proposes(COURSES, ("fee", "equals", {"pk": 1})),
    ]
    for step in unusable:
        model.will(step)
        assert (outcome(ask("list courses")), len(model.requests)) == (LOCAL_ANSWER, 1), step


def test_a_hosts_failing_mapper_costs_only_the_models_answer(talk, model, monkeypatch):
    monkeypatch.setattr("assistant.functions.arguments.map_description", lambda *arguments: 1 / 0)
    model.will(calls(("cancel_course", {"course": "Literature"})))
    assert outcome(talk().say("list courses")) == LOCAL_ANSWER


def test_a_servers_habits_are_put_up_with(ask, model):
    wanted = json.dumps({"page": COURSES, "parameters": [{"name": "credits", "values": 3, "words": None}]})
    habits = [
        says(f"Here you are:\n```json\n{wanted}\n```"),
        says(f"<think>Perhaps {{none}}?</think>{wanted}"),
        completion(content=[{"type": "text", "text": wanted}], tool_calls=None),
        Http(body={"choices": [{"message": {"content": wanted}}], "usage": None}),
    ]
    for step in habits:
        model.will(step)
        assert ask("list courses")["parameters"] == [{"name": "credits", "feedback": "3"}]

    def old_server(request):
        if "temperature" in request:
            return Http(400, {"error": {"message": "Unsupported value: 'temperature'"}})
        return Http(400) if request["response_format"]["type"] == "json_schema" else says(wanted)

    model.will(old_server)
    assert [ask("list courses")["interpreter"] for _ in range(2)] == ["model", "model"]
    assert len(model.requests) == 4


def test_retries_stay_within_the_timeout(ask, model, caplog):
    model.will(Http(429), HANG_UP, proposes(COURSES))
    assert (ask("list courses")["interpreter"], len(model.requests)) == ("model", 3)
    model.will(Http(429, headers={"Retry-After": "60"}), proposes(COURSES))
    assert (outcome(ask("list courses")), len(model.requests)) == (LOCAL_ANSWER, 1)
    assert "HTTP 429" in caplog.messages[-1]
    for endless in (HANG, TRICKLE):
        model.configure(TIMEOUT=0.2)
        model.will(endless)
        assert outcome(ask("list courses")) == LOCAL_ANSWER


def test_no_retry_is_sent_after_the_timeout(ask, model):
    model.configure(TIMEOUT=0.2)
    model.will(HANG)
    before = set(threading.enumerate())
    ask("list courses")
    for thread in set(threading.enumerate()) - before:
        if thread.name == "usher-model":
            thread.join()
    assert len(model.requests) <= 1


def test_a_dead_server_is_left_alone_and_then_tried_again(ask, model, monkeypatch):
    model.will(Http(503))
    assert {outcome(ask("list courses")) for _ in range(4)} == {LOCAL_ANSWER}
    assert len(model.requests) == client.FAILURES_BEFORE_REST * 3
    model.will(proposes(COURSES))
    monkeypatch.setattr(client, "REST", 0)
    assert ask("list courses")["interpreter"] == "model"
    monkeypatch.setattr(client, "REST", 30)
    assert ask("list courses")["interpreter"] == "model"
    model.close()
    assert outcome(ask("list courses")) == LOCAL_ANSWER


def test_no_transaction_or_lock_is_held_while_the_model_answers(transactional_db, runs, ask, talk, model, monkeypatch):
    monkeypatch.setitem(connection.settings_dict, "ATOMIC_REQUESTS", True)
    backend, seen = connection.connection.info.backend_pid, []
    address = {**connection.get_connection_params(), "cursor_factory": None}

    def watching(step):
        def answer(request):
            with psycopg.connect(**address) as other:
                state = "SELECT state, (SELECT count(*) FROM pg_locks l WHERE l.pid = a.pid) FROM pg_stat_activity a"
                seen.append(other.execute(f"{state} WHERE pid = %s", [backend]).fetchone())
            return step

        return answer

    steps = [proposes(COURSES), calls(("echo", {"text": "hi"})), calls(("cancel_course", {"course": "Literature"}))]
    model.will(*map(watching, [*steps, says("Done.")]))
    ask("list courses")
    admin = talk()
    admin.confirm(admin.say("say hi, then drop Literature")["calls"][-1], "keep")
    assert seen == [("idle", 0)] * 4


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | st.just(COURSES),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["page", "parameters", "name", "operator", "values", "unused"]), inner)
    ),
    max_leaves=8,
)


@given(json_values, json_values)
def test_any_json_is_a_proposal_or_a_model_error(parameters, unused):
    for document in (parameters, {"page": COURSES, "parameters": parameters, "unused": unused}):
        with suppress(ModelError):
            assert validate(document, [COURSES], "").page == COURSES


def test_the_command_says_what_works(db, model, settings):
    def check():
        call_command("check_language_model", stdout=out, no_color=True)

    out = StringIO()
    model.will(says(json.dumps(proposal("lamps"))), calls(("count_lamps", {"colour": "green"})), says("73 of them."))
    check()
    assert out.getvalue().count("works") == 4
    assert "json_schema: 100 prompt and 7 completion tokens" in out.getvalue()

    out = StringIO()
    model.configure(API_KEY="hunter2")
    model.will(Http(401, {"error": {"message": "hunter2 is wrong"}}), says("I cannot count."))
    with pytest.raises(CommandError):
        check()
    assert out.getvalue().count("FAILS") == 3
    assert "Check API_KEY" in out.getvalue()
    assert "called no tool" in out.getvalue()
    assert "hunter2" not in out.getvalue()

    settings.USHER = {}
    with pytest.raises(CommandError, match="No language model is configured"):
        check()
