from typing import Annotated

import pytest
from django.contrib.sessions.models import Session
from django.core import checks
from django.core.management import call_command
from django.core.management.base import CommandError, SystemCheckError
from pydantic import Field

from assistant.checks import check_functions, check_stored_functions
from assistant.functions import Call, ConfirmOption, Parameter, Response, function
from assistant.models import Function, FunctionOption, FunctionParameter
from demo.models import Course, Project
from intents.metadata.generation.run import Report
from security.models import Activity

PERMISSION = {"permission": "school.change_project"}


def plain(call: Call): ...
def no_call(project: Project): ...
def nothing(): ...
def variadic(call, *names): ...
def positional(call, name, /): ...
def listed(call, names: list[str]): ...
def either(call, value: int | str): ...
def unscoped(call, session: Session): ...
def unknown_type(call, thing: "Missing"): ...  # noqa: F821
def wrong_return(call) -> str: ...
def foreign(call, course: Annotated[Course, Parameter(permission="school.view_project")]): ...
def constrained(call, course: Annotated[Course, Field(gt=1)]): ...
def yields(call):
    yield


@pytest.mark.parametrize(
    ("handler", "options", "fault"),
    [
        (plain, {}, "no permission"),
        (plain, {"permission": "school.fly"}, "no permission 'school.fly'"),
        (plain, {**PERMISSION, "name": "two words"}, "cannot be a name"),
        (plain, {**PERMISSION, "name": "cancel_course"}, "has the same name"),
        (plain, {**PERMISSION, "examples": "Do it"}, "one string"),
        (plain, {**PERMISSION, "confirm_options": ["yes"]}, "malformed"),
        (plain, {**PERMISSION, "confirm_options": [ConfirmOption("a", "A"), ConfirmOption("a", "B")]}, "code 'a'"),
        (plain, {**PERMISSION, "confirm_options": [ConfirmOption("a", "A")], "ask_for_confirmation": False}, "never"),
        (no_call, PERMISSION, "first parameter"),
        (nothing, PERMISSION, "first parameter"),
        (variadic, PERMISSION, "passed by name"),
        (positional, PERMISSION, "passed by name"),
        (listed, PERMISSION, "list[str]"),
        (either, PERMISSION, "int | str"),
        (unscoped, PERMISSION, "no scope"),
        (unknown_type, PERMISSION, "Missing"),
        (wrong_return, PERMISSION, "Response"),
        (foreign, PERMISSION, "school.view_project"),
        (constrained, PERMISSION, "would be ignored"),
        (yields, PERMISSION, "generator"),
    ],
)
def test_a_mistake_is_named_with_its_repair(registry, handler, options, fault):
    function(**options)(handler)
    (error,) = check_functions()
    assert (error.id, error.level) == ("assistant.E001", checks.ERROR)
    assert fault in error.msg
    assert error.hint
    assert error.obj.endswith(handler.__name__)


def test_mistakes_fail_the_check_together_and_stop_generation(registry, db):
    call_command("check")
    function(unscoped)
    with pytest.raises(SystemCheckError, match=r"(?s)(?=.*no permission)(?=.*no scope)"):
        call_command("check")
    with pytest.raises(CommandError, match="no permission"):
        call_command("generate_intent_metadata")


def test_a_secret_parameter_is_warned_of(registry):
    @function(**PERMISSION)
    def reset(call, new_password): ...

    assert [message.id for message in check_functions()] == ["assistant.W001"]


def test_the_signature_and_the_docstring_are_the_schema(regenerate, talk):
    @function(**PERMISSION, examples=["Shift a deadline"])
    def move_deadline(
        call: Call,
        target: Project,
        days: Annotated[int, "How far."],
        reason,
        status: Project.Status | None = None,
        urgent: Annotated[bool | None, Field(description="Whether it hurries.")] = None,
    ) -> Response:
        """Move a project's
        deadline.

        This is for developers.

        :param target: Whose deadline.
        """

    assert regenerate().added == ["function:move_deadline"]
    found = talk().functions()["move_deadline"]
    assert (found["title"], found["description"]) == ("Move deadline", "Move a project's deadline.")
    assert found["examples"] == ["Shift a deadline"]
    assert [(p["name"], p["type"], p["required"], p["description"]) for p in found["parameters"]] == [
        ("target", "RECORD", True, "Whose deadline."),
        ("days", "INTEGER", True, "How far."),
        ("reason", "STRING", True, ""),
        ("status", "ENUMERATION", False, ""),
        ("urgent", "BOOLEAN", False, "Whether it hurries."),
    ]
    assert {"value": "on_hold", "description": "On hold"} in found["parameters"][3]["choices"]
    assert [option["code"] for option in found["confirmOptions"]] == ["confirm", "cancel"]
    assert regenerate() == Report()


def test_generation_keeps_edits_follows_the_code_and_retires(registry, regenerate, talk):
    def declare(permission, *codes):
        function(permission=permission, confirm_options=[ConfirmOption(code, code) for code in codes])(archive)

    def archive(call, project: Project):
        return Response.to_user("Archived.")

    declare("school.change_project", "now", "later")
    regenerate()
    admin = talk()
    parked = admin.invoke("archive", {"project": "Apollo"})
    activity = Activity.objects.create(activity_name="Archive")
    Function.objects.filter(name="archive").update(title="Shelve", activity=activity)
    FunctionOption.objects.filter(code="now").update(caption="At once")
    FunctionParameter.objects.filter(function__name="archive").update(label="venture")

    declare("school.delete_project", "now", "never")
    Function.objects.update(is_retired=False)  # A new process would build its catalog anew.
    assert "archive" not in admin.functions()
    assert [message.id for message in check_stored_functions(["default"])] == ["assistant.W002"]

    assert "title" in regenerate().kept["function:archive"]
    found = admin.functions()["archive"]
    assert (found["title"], found["parameters"][0]["label"]) == ("Shelve", "venture")
    assert [(o["code"], o["caption"]) for o in found["confirmOptions"]] == [("now", "At once"), ("never", "never")]
    assert Function.objects.filter(name="archive", permission="school.delete_project", activity=activity).exists()
    assert check_stored_functions(["default"]) == []
    assert "has changed" in admin.confirm(parked, "later")["response"]["message"]

    registry.popitem()
    assert regenerate().retired == ["function:archive"]
    assert admin.invoke("archive", {"project": "Apollo"})["code"] == "NOT_FOUND"
