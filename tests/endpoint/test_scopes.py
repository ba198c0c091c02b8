"""What a token of each scope can do through GraphQL."""

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command

from assistant.models import FunctionCall
from assistant.schema import schema
from demo.models import Project
from security.api import tokens
from security.gate import Rule
from security.models import ApiToken
from tests.endpoint.host import codes
from tests.fixtures import Api

NOTE = """mutation {
  invokeFunction(name: "add_project_note", arguments: {project: "Apollo", note: "Scoped"}) { id status cardUrl }
}"""
CONFIRM = 'mutation ($id: ID!) { confirmFunction(callId: $id, option: "confirm") { status } }'


@pytest.fixture
def holder(indexed_school, with_tokens):
    def of(scope):
        _token, secret = tokens.issue(User.objects.get(username="admin"), "Tests", scope=scope)
        return Api(headers={"Authorization": f"Bearer {secret}"})

    return of


def notes():
    return Project.objects.get(name="Apollo").notes


def test_a_token_that_reads_runs_no_mutation(holder):
    reader = holder("read")
    assert (
        reader.run('{ resolveIntent(text: "list students") { status } }')["data"]["resolveIntent"]["status"]
        == "RESOLVED"
    )
    for mutation in (
        NOTE,
        'mutation { sendMessage(text: "students") { reply } }',
        "mutation { reindexResolvers { removed } }",
    ):
        assert codes(reader.run(mutation)) == ["FORBIDDEN"]
    assert not FunctionCall.objects.exists()


def test_a_token_that_proposes_parks_even_what_needs_no_confirmation(holder):
    proposer = holder("propose")
    said = proposer.run('mutation { sendMessage(text: "summarize project Apollo") { calls { status } } }')
    assert said["data"]["sendMessage"]["calls"] == [{"status": "AWAITING_CONFIRMATION"}]
    call = proposer.run(NOTE)["data"]["invokeFunction"]
    assert call["status"] == "AWAITING_CONFIRMATION"
    assert codes(proposer.run(CONFIRM, id=call["id"])) == ["FORBIDDEN"]
    assert holder("all").post(call["cardUrl"], {"option": "confirm"}).status_code == 403
    assert "Scoped" not in notes()

    holder("all").run(CONFIRM, id=call["id"])
    outcome = proposer.run("query ($id: ID!) { functionCall(callId: $id) { status } }", id=call["id"])
    assert outcome["data"]["functionCall"]["status"] == "DONE"
    assert "Scoped" in notes()


def test_only_these_mutations_take_a_narrower_token():
    fields = schema.mutation.__strawberry_definition__.fields
    narrower = {f.name: rule.scope for f in fields for rule in f.extensions if isinstance(rule, Rule) and rule.scope}
    assert narrower == dict.fromkeys(["invoke_function", "send_message", "dismiss_function"], "propose")


@pytest.mark.urls("tests.endpoint.host")
def test_a_hosts_view_takes_a_narrower_token_only_if_it_says_so(holder):
    assert [holder(scope).get("/who/").status_code for scope in ("read", "propose", "all")] == [403, 403, 200]


def test_the_command_issues_all_unless_told_otherwise(ana):
    call_command("api_token", "issue", "ana", "--name", "usual")
    call_command("api_token", "issue", "ana", "--name", "narrow", "--scope", "read")
    assert dict(ApiToken.objects.values_list("name", "scope")) == {"usual": "all", "narrow": "read"}
