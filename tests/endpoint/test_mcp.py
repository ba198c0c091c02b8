"""The MCP server, through the SDK's own client."""

import json
import sys

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.auth.models import User
from django.test import Client
from jsonschema import Draft202012Validator
from mcp import Client as McpClient
from mcp import StdioServerParameters

from assistant.mcp import views
from demo.models import Course
from intents.models import LoggedRequest
from realms.models import Realm
from tests.endpoint.agent import URL, Agent
from tests.endpoint.host import codes
from tests.endpoint.test_queries import COUNT, CUSTOMERS, ORDERS, compare, document
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("with_tokens")

READING = {"ask", "list_subjects", "describe_subject", "run_query"}
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}


def first_column(answer):
    return [row[0]["text"] for row in answer["result"]["rows"]]


@pytest.mark.parametrize(("is_asgi", "mode"), [(False, "auto"), (False, "legacy"), (True, "auto"), (True, "legacy")])
def test_ask_gives_what_resolve_intent_gives(is_asgi, mode, shop, api):
    text = "how many open orders are there"
    answer = Agent("clerk", is_asgi=is_asgi, mode=mode).call("ask", text=text)
    assert list(LoggedRequest.objects.values_list("text", flat=True)) == [text]
    fields = """status url query confidence intent { name title description }
        parameters { name label operator value feedback }"""
    expected = api("clerk").run(f'{{ resolveIntent(text: "{text}") {{ {fields} }} }}')["data"]["resolveIntent"]
    assert {name: answer[name] for name in expected} == expected
    assert answer["result"]["rows"][0][0]["value"] == 2


def test_the_tools_fit_the_scope_and_their_examples_fit_the_schema(shop, settings):
    assert set(Agent("clerk", "read").tools()) == READING
    assert Agent("clerk", "read").error("propose_call", name="any")["code"] == "FORBIDDEN"
    assert set(Agent("clerk", "all").tools()) - READING == {"list_functions", "propose_call", "get_proposal"}

    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    tools = Agent("clerk").tools()
    for name in ("run_query", "propose_change"):
        text = tools[name].description
        example, _end = json.JSONDecoder().raw_decode(text, text.index('{"version"'))
        Draft202012Validator(tools["run_query"].input_schema).validate({"query": example})


@pytest.mark.parametrize(
    ("username", "numbers"),
    [("boss", 5), ("clerk", 4), ("viewer", 3), ("tagger", None), ("outsider", None)],
)
def test_each_user_is_told_only_of_her_own(username, numbers, shop):
    user_with("viewer", "view_order")
    user_with("tagger", "view_tag")
    user_with("outsider", "view_order", is_staff=False)
    agent = Agent(username)
    told = [agent.call("list_subjects"), agent.result("describe_subject", subject=CUSTOMERS).structured_content]
    assert (ORDERS in {subject["name"] for subject in told[0]["subjects"]}) == bool(numbers)
    if numbers:
        told.append(agent.call("run_query", query=document(ORDERS)))
        assert len(first_column(told[-1])) == numbers
    else:
        hidden, missing = (agent.error("run_query", query=document(name)) for name in (ORDERS, "no.such.list"))
        assert str(hidden).replace(ORDERS, "no.such.list") == str(missing)
    assert ("Veil" in json.dumps(told)) == (username == "boss")
    assert not [word for word in ("api_token", "hush") if word in json.dumps(told)]


def test_protected_choices_are_not_described(shop):
    def choices():
        fields = Agent("clerk").call("describe_subject", subject=ORDERS)["fields"]
        return next(field["choices"] for field in fields if field["name"] == "status")

    assert [choice["value"] for choice in choices()] == ["open", "shipped", "returned"]
    Realm.objects.filter(name__icontains="status").update(feedback="extracted_description")
    assert choices() is None


def test_rows_come_in_pages_and_questions_are_answered(shop):
    agent, query = (
        Agent("clerk"),
        {"subject": ORDERS, "columns": [{"path": "number"}], "order": [{"key": {"path": "number"}}]},
    )
    first = agent.call("run_query", query=query, size=3)
    rest = agent.call("run_query", query=json.dumps(query), size=3, start=first["result"]["nextStart"])
    assert first_column(first) + first_column(rest) == ["N100", "N101", "N102", "N103"]
    assert rest["result"]["nextStart"] is None

    query = document(ORDERS, compare("customer", said="Quill"), **COUNT)
    asked = agent.call("run_query", query=query)["clarification"]
    option = next(option["id"] for option in asked["options"] if "Ada" in option["label"])
    answer = agent.call("run_query", query=query, answers=[{"clarificationId": asked["id"], "optionId": option}])
    assert first_column(answer) == ["2"]


def test_errors_name_the_repair(shop, monkeypatch):
    agent = Agent("clerk")
    for tool, arguments, repair in [
        ("ask", {"question": "orders"}, "text: Field required"),
        ("ask", {"text": "orders " * 200}, "up to 1000 characters"),
        ("run_query", {"query": document(ORDERS, compare("state", value="open"))}, "describe_subject"),
        ("run_query", {"query": document(ORDERS), "size": 101}, "up to 100"),
        ("confirm", {}, "no such tool"),
    ]:
        assert repair in agent.error(tool, **arguments)["message"]

    monkeypatch.setattr("intents.resolution.work_out", lambda *arguments: {}["secret"])
    assert agent.error("ask", text="orders") == {"code": "INTERNAL_ERROR", "message": "Something went wrong."}


def test_the_endpoint_needs_a_token_and_keeps_the_limits(ana, bearer, api, settings, monkeypatch):
    def post(client, body=PING, **headers):
        return client.post(URL, body, "application/json", headers={"Accept": "application/json, */*", **headers})

    assert post(bearer).json()["result"] == {}
    for response in (post(Client()), post(api(ana)), post(Client(), Authorization="Bearer usher_0")):
        assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")
    assert post(bearer, Origin="https://other.example").status_code == 403
    assert bearer.get(URL).status_code == 405
    assert [post(bearer, body).status_code for body in ("{", "[" * 3000, "[]", "1", " " * 100_001)] == [400] * 4 + [413]

    settings.USHER = {"RATE_LIMIT": 2}
    call = PING | {"method": "tools/call", "params": {"name": "get_proposal", "arguments": {"id": "1"}}}
    assert post(bearer).status_code == 200
    told = [post(bearer, call).json()["result"]["structuredContent"] for _ in range(2)]
    assert [error["code"] for error in told] == ["NOT_FOUND", "RATE_LIMITED"]
    assert (post(bearer).status_code, told[1]["retryAfter"] > 0) == (429, True)

    monkeypatch.setattr(views, "find_spec", lambda name: None)
    assert codes(post(bearer).json()) == ["NOT_READY"]


def test_the_command_serves_a_user_for_as_long_as_she_is_active(
    transactional_db, indexed_school, database_env, request
):
    command = ["-m", "django", "serve_mcp", "richard", "--base-url", "https://school.example/"]
    server = StdioServerParameters(command=sys.executable, args=command, env=database_env, cwd=request.config.rootpath)

    async def converse():
        async with McpClient(server) as client:
            count = {"query": document("school.course.list", **COUNT)}
            before = await client.call_tool("run_query", count)
            await sync_to_async(User.objects.filter(username="richard").update)(is_active=False)
            return before.structured_content, (await client.call_tool("run_query", count)).structured_content

    before, after = async_to_sync(converse)()
    assert before["result"]["rows"][0][0]["value"] == Course.objects.filter(teacher__first_name="Richard").count()
    assert (before["baseUrl"], after["code"]) == ("https://school.example", "UNAUTHENTICATED")
