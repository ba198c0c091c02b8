"""Usher's fields and its gate in a host's asynchronous view, and functions that are `async def`."""

import itertools

import pytest
from django.contrib.auth.models import Group
from django.test import Client
from strawberry.types.base import StrawberryObjectDefinition

from assistant.functions import Call, Response, function
from assistant.schema import schema
from demo.models import Project, Student
from security.api import meter
from security.gate import Blocking
from tests.assistant.conftest import regenerate, registry  # noqa: F401
from tests.endpoint.host import aliased, codes

pytestmark = pytest.mark.urls("tests.endpoint.host")
either_schema = pytest.mark.parametrize("url", ["/async/gated/", "/async/ungated/"])

RESULT = "result { summary rows { value url } series { value } pageUrl }"
ASK = f'{{ resolveIntent(text: "how many students per year") {{ query downloadUrl alternatives {{ url }} {RESULT} }} }}'


def post(client, url, query):
    return client.post(url, {"query": query}, "application/json").json()


@either_schema
def test_our_fields_answer_beside_asynchronous_ones(url, indexed_school, api):
    client = api("admin")
    body = post(client, url, "{ groupCount " + ASK[1:])
    assert "errors" not in body
    assert body["data"]["groupCount"] == Group.objects.count()
    assert (
        sum(count["value"] for _year, count in body["data"]["resolveIntent"]["result"]["rows"])
        == Student.objects.count()
    )

    invoke = 'invokeFunction(name: "add_project_note", arguments: {project: "Apollo", note: "Awaited"})'
    assert post(client, url, f"mutation {{ {invoke} {{ status }} }}")["data"]["invokeFunction"]["status"] == "DONE"
    assert "Awaited" in Project.objects.get(name="Apollo").notes


@either_schema
def test_rules_hold_and_faults_are_masked(url, ana, api):
    for query in ("{ groupCount }", "{ box { label } }"):
        assert codes(post(Client(), url, query)) == ["UNAUTHENTICATED"]
    assert codes(post(api(ana), url, "{ groupCount }")) == ["FORBIDDEN"]
    for query in ("{ broken }", "{ brokenLater }"):
        body = post(api(ana), url, query)
        assert (codes(body), "secret" in str(body)) == (["INTERNAL_ERROR"], False)


def test_the_gate_applies_its_limits(ana, api):
    client = api(ana)
    for query, code in {
        "{ public }": "FORBIDDEN",
        "{ nonsense }": "BAD_INPUT",
        "{": "BAD_INPUT",
        f"{{ {aliased('costly', 6)} }}": "LIMIT_EXCEEDED",
        "{ box { broken } }": "INTERNAL_ERROR",
    }.items():
        assert codes(post(client, "/async/gated/", query)) == [code]


@either_schema
def test_the_rate_counts_requests_and_work(url, ana, api, settings, monkeypatch):
    settings.USHER, client = {"RATE_LIMIT": 4}, api(ana)
    monkeypatch.setattr(meter, "thread_time", itertools.count(step=14).__next__)  # A request pays for 7.5 seconds.
    assert [codes(post(client, url, "{ costly }")) for _ in range(3)] == [[], [], ["RATE_LIMITED"]]


def test_every_resolver_of_ours_leaves_the_event_loop():
    types = (found.definition for found in schema.schema_converter.type_map.values())
    fields = (field for one in types if isinstance(one, StrawberryObjectDefinition) for field in one.fields)
    assert [f.name for f in fields if f.base_resolver and not any(isinstance(e, Blocking) for e in f.extensions)] == []


@pytest.mark.parametrize("url", ["/usher/graphql/", "/async/gated/"])
def test_an_asynchronous_function_runs_in_its_calls_transaction(url, regenerate, api):  # noqa: F811
    @function(permission="auth.add_group", ask_for_confirmation=False)
    async def found_group(call: Call, name: str, fails: bool) -> Response:
        await Group.objects.acreate(name=name)
        return Response.error("No.") if fails else Response.to_user("Founded.")

    regenerate()
    invoke = 'mutation {{ invokeFunction(name: "found_group", arguments: {{name: "{}", fails: {}}}) {{ status }} }}'
    for name, fails, status in [("Kept", "false", "DONE"), ("Undone", "true", "FAILED")]:
        assert post(api("admin"), url, invoke.format(name, fails))["data"]["invokeFunction"]["status"] == status
    assert [group.name for group in Group.objects.filter(name__in=["Kept", "Undone"])] == ["Kept"]
