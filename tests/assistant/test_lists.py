"""Parameters that take several records, pydantic's `Field`, and messages that are sent twice."""

from typing import Annotated
from unittest import mock

import pytest
from pydantic import Field

from assistant.functions import Call, Response, function
from assistant.models import Turn
from demo.models import Project
from intents import resolution
from intents.index.build import reindex
from tests.assistant.client import shown
from tests.changes.commands import Commander


@pytest.fixture
def archived(regenerate):
    """The arguments of each run of a function that takes a list."""
    runs = []

    @function(permission="school.change_project", ask_for_confirmation=False)
    def archive(
        call: Call,
        projects: list[Project],
        years: Annotated[int, Field(default=7, ge=1)],
        copies: int = Field(default_factory=lambda: 2, le=3, description="How many to keep."),
        permanently: bool = Field(default=False),
    ) -> Response:
        runs.append(([project.name for project in projects], years, copies, permanently))
        return Response.to_user("Archived.")

    regenerate()
    reindex()
    return runs


def test_a_list_and_fields_as_json(archived, talk):
    admin = talk()
    parameters = admin.functions()["archive"]["parameters"]
    assert [(p["label"], p["required"]) for p in parameters[:2]] == [("projects", True), ("years", False)]
    assert parameters[2]["description"] == "How many to keep."

    call = admin.invoke("archive", {"projects": ["Beacon", "Apollo", "beacon"]})
    admin.invoke("archive", {"projects": "Apollo", "years": 1, "copies": 3, "permanently": True})
    assert shown(call) == {"projects": "Beacon, Apollo"}
    for wrong in (
        {"projects": []},
        {"projects": ["Apollo", "Nowhere"]},
        {"projects": [[]]},
        {"years": 0},
        {"copies": 4},
    ):
        assert admin.invoke("archive", {"projects": ["Apollo"]} | wrong)["code"] == "INVALID_ARGUMENT"
    assert archived == [(["Beacon", "Apollo"], 7, 2, False), (["Apollo"], 1, 3, True)]


def test_a_list_by_a_condition_is_confirmed_first_and_runs_whole_or_not_at_all(archived, talk):
    admin, closed = talk(), Project.objects.filter(status="closed")
    admin.say("archive projects Apollo and Beacon")
    assert archived.pop()[0] == ["Apollo", "Beacon"]

    (call,) = admin.say("archive all closed projects")["calls"]
    assert (call["status"], archived) == ("AWAITING_CONFIRMATION", [])
    admin.confirm(call)
    assert sorted(archived[0][0]) == sorted(project.name for project in closed)
    (call,) = admin.say("archive all closed projects")["calls"]
    assert closed.count() > 1
    closed.last().delete()
    assert (admin.confirm(call)["status"], len(archived)) == ("FAILED", 1)


def test_a_message_that_is_sent_again_with_its_key_is_one_turn(indexed_school, api, apollo):
    admin, text = Commander(api("admin").run), 'Add a note to Apollo: "budget approved"'
    first = admin.tell(text, key="k")
    assert admin.tell(text, key="k") == first
    assert (apollo().notes.count("budget approved"), Turn.objects.count()) == (1, 1)
    assert admin.tell("list students", key="k")["code"] == "IDEMPOTENCY_CONFLICT"
    assert Commander(api("richard").run).tell("list courses", key="k")["url"]

    # The repeat arrives while the first is still being read.
    interpret, seen = resolution.interpret, []

    def overtaken(inquiry):
        with mock.patch.object(resolution, "interpret", interpret):
            seen.append(admin.tell(text, key="l"))
        return interpret(inquiry)

    with mock.patch.object(resolution, "interpret", overtaken):
        assert admin.tell(text, key="l") == seen[0]
    assert apollo().notes.count("budget approved") == 2
