import json
import subprocess
import sys
from io import StringIO

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from assistant.conversations import steps, transcript
from assistant.models import FunctionCall, Turn
from intents.warmup import warm_up
from security.conf import options
from tests.language_model.server import calls, completion, proposal, proposes, says
from tests.language_model.vendors import DeepSeek, Gemini, OpenAI, Strict, refusal, replies

CANCEL = ("cancel_course", {"course": "Literature"})
VENDORS = [OpenAI, Gemini, DeepSeek, Strict]


@pytest.mark.parametrize(("kind", "lessons"), [(OpenAI, 2), (Gemini, 1), (DeepSeek, 1), (Strict, 1)])
def test_a_conversation_follows_the_servers_rules(kind, lessons, runs, talk, model):
    vendor = kind(
        calls(("made_up", {})),
        calls(("made_up", {}), ("echo", {"text": "hi"})),
        calls(CANCEL),
        says("It is off."),
        calls(("open_page", proposal("school.course.list"))),
        says("That one was off already."),
    )
    model.will(vendor)
    admin = talk()
    follow_up = admin.confirm(admin.say("say hi, then drop Literature")["calls"][-1], "keep")["followUp"]
    assert (follow_up["reply"], follow_up["interpreter"]) == ("It is off.", "model")
    assert admin.say("what is left")["url"] == "/admin/school/course/"

    # Usher makes this call itself, so the server never signed it.
    model.configure(ASK="when_unsure")
    turn = admin.say("cancel course Literature and Analysis")
    assert turn["interpreter"] == "local"
    model.configure()
    assert admin.confirm(turn["calls"][0], "keep")["followUp"]["reply"] == "That one was off already."
    assert (len(model.results), vendor.refusals) == (5, lessons)

    replayed = replies(model.requests[-1]["messages"])
    for sent in vendor.sent[1:5]:
        as_it_came = {key: value for key, value in sent.items() if value is not None}
        assert ({"content": "", **as_it_came} in replayed) is (kind is not Strict)


@pytest.mark.parametrize("kind", VENDORS)
def test_the_command_follows_them_too(kind, db, model):
    model.will(kind(proposes("lamps"), calls(("count_lamps", {"colour": "green"})), says("73 of them.")))
    call_command("check_language_model", stdout=(out := StringIO()))
    assert ("reasoning_effort none" in out.getvalue()) is (kind is OpenAI)


def test_reasoning_is_for_its_model_alone_and_goes_with_the_conversation(talk, model):
    admin = talk()
    model.will(DeepSeek(calls(CANCEL)))
    assert "thought" not in json.dumps([admin.say("drop Literature"), admin.turns()])
    model.configure(MODEL="another")
    model.will(says("Fine."))
    admin.say("let us think again")
    assert (model.results, "thought 0" in model.heard) == (["Not run. The user did not confirm it."], False)
    admin.delete()
    assert (Turn.objects.count(), "thought" in str(FunctionCall.objects.values().get())) == (0, False)


def test_long_reasoning_is_bounded(talk, model):
    admin = talk()
    model.will(completion(content="Well.", reasoning_content="x" * (transcript.BUDGET_WITH_REASONING // 2)))
    for number in range(3):
        admin.say(f"message{number}")
    assert [message["content"] for message in model.requests[-1]["messages"][1:]] == ["message1", "Well.", "message2"]
    model.will(completion(content="Well.", reasoning_content="x" * steps.LONGEST_STEP))
    assert (admin.say("once more")["reply"], Turn.objects.latest("id").model_steps) == ("Well.", "")


def test_a_server_that_refuses_every_remedy_is_given_up_on(talk, model):
    admin = talk()
    model.will(calls(CANCEL), refusal("temperature, reasoning_effort, thought_signature, reasoning_content"))
    follow_up = admin.confirm(admin.say("drop Literature")["calls"][0], "keep")["followUp"]
    assert (follow_up["reply"], follow_up["interpreter"]) == ("Literature and Analysis is cancelled.", "local_fallback")
    model.will(says("Hello."))
    admin.say("zxqv wibble")
    assert ("temperature" in model.requests[0], "reasoning_effort" in model.requests[0]) == (True, False)


def test_the_extra_body_is_sent_until_the_server_refuses_it(ask, talk, model):
    extra = {"reasoning_effort": "low", "thinking": {"type": "disabled"}, "temperature": 1}
    model.configure(EXTRA_BODY=extra)
    model.will(OpenAI(says("Hello."), proposes("school.course.list")))
    assert [talk().say("zxqv wibble")["interpreter"], ask("list courses")["interpreter"]] == ["model", "model"]
    assert model.requests[0].items() >= extra.items()
    assert [request["reasoning_effort"] for request in model.requests] == ["low", "none", "none", "low"]
    for wrong in ({"stream": True}, {"messages": []}, {"seed": object()}, "seed=1"):
        model.configure(EXTRA_BODY=wrong)
        with pytest.raises(ImproperlyConfigured, match="EXTRA_BODY"):
            options()


def test_the_sdk_is_loaded_only_when_it_is_used(ask, talk, model, monkeypatch):
    script = """import sys, django
django.setup()
from django.core import checks
import assistant.schema, assistant.urls, intents.warmup
checks.run_checks()
sys.exit("openai" in sys.modules)"""
    subprocess.run([sys.executable, "-c", script], check=True)

    monkeypatch.setitem(sys.modules, "openai", None)
    model.configure(ASK="never")
    assert warm_up()
    assert [ask("zxqv wibble")["interpreter"], talk().say("zxqv wibble")["interpreter"]] == ["local", "local"]
    model.configure()
    with pytest.raises(ImportError):
        warm_up()
