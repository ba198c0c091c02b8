from datetime import timedelta

import pytest
from django.contrib.auth.models import Group, User
from django.core import serializers
from django.utils import timezone
from guardian.shortcuts import assign_perm, remove_perm

from assistant.models import Function, FunctionCall
from demo.models import Course, Project, Teacher
from realms.models import Realm
from security.models import PERFORM_ACTIVITY, Activity
from tests.assistant.client import shown

CLOSE = ("set_project_status", {"project": "Apollo", "status": "closed"})


@pytest.fixture
def richard(indexed_school):
    return User.objects.get(username="richard")


@pytest.fixture
def courses(richard):
    """One that he teaches, and one that is hidden from him."""
    running = Course.objects.filter(is_cancelled=False, enrollments__status="active")
    return running.filter(teacher__email=richard.email).first(), running.exclude(teacher__email=richard.email).first()


def test_the_default_buttons_run_the_handler_only_on_confirm(talk, apollo):
    admin = talk()
    parked = admin.invoke(*CLOSE)
    assert (parked["status"], parked["response"]) == ("AWAITING_CONFIRMATION", None)
    assert shown(parked) == {"project": "Apollo", "status": "Closed"}
    assert parked["confirmOptions"] == [
        {"code": "confirm", "caption": "Confirm", "styleIsPrimary": True},
        {"code": "cancel", "caption": "Cancel", "styleIsPrimary": False},
    ]
    cancelled = admin.confirm(parked, "cancel")
    assert cancelled["status"] == "CANCELLED"
    assert admin.confirm(parked) == cancelled
    assert apollo().status == "in_progress"

    parked = admin.invoke(*CLOSE)
    done = admin.confirm(parked)
    assert (done["status"], done["option"], done["confirmOptions"], done["followUp"]) == ("DONE", "confirm", [], None)
    assert done["response"] == {"type": "RESPONSE_TO_END_USER", "message": "The status of Apollo is now “Closed”."}
    assert apollo().status == "closed"
    Project.objects.update(status="planned")
    assert admin.confirm(parked) == admin.confirm(parked, "cancel") == admin.dismiss(parked) == done
    assert apollo().status == "planned"


def test_own_buttons_all_run_the_handler_and_dismissing_does_not(talk, courses):
    admin, (first, second) = talk(), courses
    parked = admin.invoke("cancel_course", {"course": first.pk})
    assert [(o["code"], o["styleIsPrimary"]) for o in parked["confirmOptions"]] == [("withdraw", True), ("keep", False)]
    for option in ("confirm", "cancel", "", "\0"):
        assert admin.confirm(parked, option)["code"] == "INVALID_OPTION"
    assert admin.dismiss(parked)["status"] == admin.confirm(parked, "keep")["status"] == "CANCELLED"
    assert not Course.objects.get(pk=first.pk).is_cancelled

    for course, option, keeps in ((first, "keep", True), (second, "withdraw", False)):
        done = admin.confirm(admin.invoke("cancel_course", {"course": course.pk}), option)
        assert done["response"]["type"] == "RESPONSE_TO_AI"
        assert Course.objects.get(pk=course.pk).is_cancelled
        assert course.enrollments.filter(status="active").exists() is keeps


def test_no_confirmation_runs_at_once_unless_an_operator_adds_one(talk, apollo):
    admin, arguments = talk(), {"project": "Apollo", "note": "Ready"}
    done = admin.invoke("add_project_note", arguments)
    assert (done["status"], apollo().notes) == ("DONE", "Ready")
    assert admin.confirm(done)["code"] == "INVALID_OPTION"
    Function.objects.update(ask_for_confirmation=True)
    assert admin.invoke("add_project_note", arguments)["status"] == "AWAITING_CONFIRMATION"
    Function.objects.update(ask_for_confirmation=False)
    assert admin.invoke(*CLOSE)["status"] == "AWAITING_CONFIRMATION"


def test_a_parked_call_expires(talk, apollo, settings):
    settings.USHER = {**settings.USHER, "CONFIRMATION_TIMEOUT": 30}
    admin = talk()
    parked = admin.invoke(*CLOSE, key="k")
    call = FunctionCall.objects.get()
    assert round((call.expires_at - call.created_at).total_seconds()) == 30
    FunctionCall.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert admin.invoke(*CLOSE, key="k")["status"] == "EXPIRED"
    expired = admin.confirm(parked)
    assert (expired["status"], expired["option"], expired["confirmOptions"]) == ("EXPIRED", None, [])
    assert (FunctionCall.objects.get().status, apollo().status) == ("expired", "in_progress")


def test_a_failing_handler_changes_nothing_and_tells_only_the_log(runs, talk, apollo, caplog):
    admin = talk()
    for how in ("raise", "forget", "dangle", "error"):
        call = admin.invoke("misbehave", {"project": "Apollo", "how": how})
        assert (call["status"], call["response"]["type"]) == ("FAILED", "ERROR")
        assert "4711" not in str(call)
        assert apollo().notes == ""
        assert not Group.objects.filter(name="written").exists()
    assert call["response"]["message"] == "No way?."
    assert [entry.cause for entry in FunctionCall.objects.all()] == ["exception", "exception", "exception", "error"]
    assert "4711" in caplog.text
    assert "4711" not in serializers.serialize("json", FunctionCall.objects.all())


def test_an_idempotency_key_gives_the_same_call(runs, talk, tenants):
    admin = talk()
    first = admin.invoke("scrap", {"project": "Apollo"}, key="k")
    assert first["status"] == "DONE"
    assert admin.invoke("scrap", {"project": "Apollo"}, key="k") == first
    assert admin.invoke("scrap", {"project": "Beacon"}, key="k")["code"] == "IDEMPOTENCY_CONFLICT"
    assert admin.invoke("echo", {"text": ""}, key="k" * 255)["status"] == "DONE"
    for key in ("k" * 256, "\0"):
        assert admin.invoke("scrap", {"project": "Beacon"}, key=key)["code"] == "BAD_INPUT"
    assert Project.objects.filter(name="Beacon").exists()
    for other in (talk(User.objects.create_superuser("other")), talk(tenant="north")):
        assert other.invoke("echo", {"text": ""}, key="k")["name"] == "echo"


def test_a_call_belongs_to_its_user_and_tenant(talk, apollo, tenants):
    owner = talk(tenant="north")
    parked = owner.invoke(*CLOSE)
    missing = owner.confirm({"id": "00000000-0000-0000-0000-000000000000"})
    assert missing["code"] == "NOT_FOUND"
    assert owner.confirm({"id": "1\0"}) == missing
    for other in (talk(User.objects.create_superuser("other"), "north"), talk(tenant="south"), talk()):
        assert other.confirm(parked) == other.dismiss(parked) == other.confirm(parked, "odd") == missing
    assert apollo().status == "in_progress"
    assert owner.confirm(parked)["status"] == "DONE"


def test_the_permission_is_needed_on_each_row(runs, talk, richard, courses):
    his, (own, hidden), teacher = talk(richard), courses, Teacher.objects.first()
    # A grant on one course opens no function that could act on all of them.
    assert set(his.functions()) == {"cancel_course", "hand_over", "poach"}
    assert talk("registrar").functions().keys() == {"poach"}
    unknown = his.invoke("no_such\0")
    assert unknown["code"] == "NOT_FOUND"
    assert his.invoke(*CLOSE) == his.invoke("cancel_everything") == his.invoke("set_project_status", [1]) == unknown

    missing = his.invoke("cancel_course", {"course": 10**9})
    assert missing["code"] == "INVALID_ARGUMENT"
    assert [his.invoke("cancel_course", {"course": name}) for name in (hidden.pk, hidden.code)] == [missing] * 2
    assign_perm("school.view_course", richard, hidden)
    assert his.invoke("cancel_course", {"course": hidden.pk}) == missing

    assert his.invoke("hand_over", {"course": own.pk, "teacher": teacher.pk})["code"] == "INVALID_ARGUMENT"
    assign_perm("school.view_teacher", richard, teacher)
    assert his.confirm(his.invoke("hand_over", {"course": own.pk, "teacher": teacher.pk}))["status"] == "DONE"
    assert runs[0]["call"].option == "confirm"

    assert his.invoke("poach", {"course": own.pk}) == missing
    assign_perm("school.delete_course", richard, own)
    assert his.invoke("poach", {"course": own.pk})["status"] == "AWAITING_CONFIRMATION"


def test_an_operator_restricts_a_function_at_once(talk, richard):
    his, activity = talk(richard), Activity.objects.create(activity_name="Cancel courses")
    Function.objects.update(activity=activity)
    assert not his.functions()
    assign_perm(PERFORM_ACTIVITY, richard, activity)
    assert set(his.functions()) == {"cancel_course"}
    Function.objects.update(is_enabled=False)
    assert not his.functions()
    assert not talk().functions()


def test_what_changed_meanwhile_runs_nothing(runs, talk, richard):
    assign_perm("school.view_teacher", richard)
    his, teacher = talk(richard), Teacher.objects.first()
    revoked, deleted, disabled = rows = [
        Course.objects.create(name=code, code=code, teacher=teacher, starts_on="2030-01-01") for code in "ABC"
    ]
    assign_perm("school.change_course", richard, rows)
    parked = [
        his.invoke("hand_over", {"course": row.pk, "teacher": teacher.pk}) for row in (revoked, deleted, disabled)
    ]
    remove_perm("school.change_course", richard, revoked)
    deleted.delete()
    results = [his.confirm(call) for call in parked[:2]]
    assert results[0]["response"] == results[1]["response"]
    Function.objects.update(is_enabled=False)
    results.append(his.confirm(parked[2]))
    assert [(call["status"], call["response"]["type"]) for call in results] == [("FAILED", "ERROR")] * 3
    assert set(FunctionCall.objects.values_list("cause", flat=True)) == {"refused"}
    assert not runs


def test_a_protected_description_appears_nowhere(runs, talk, api, courses):
    Realm.objects.filter(name__in=["att:school.teacher", "dom:school.project.status"]).update(
        feedback="extracted_description"
    )
    Teacher.objects.create(first_name="Ottoline", last_name="Quillfeather", hired_on="2020-01-01")
    admin = talk()
    parked = admin.invoke("hand_over", {"course": courses[0].pk, "teacher": "ottoline"})
    done = admin.confirm(parked)
    assert done["response"]["message"] == f"{courses[0]} goes to ottoline, or ottoline for short."
    held = admin.confirm(admin.invoke("set_project_status", {"project": "Apollo", "status": "hold"}))
    assert held["status"] == "DONE"
    seen = [
        parked,
        done,
        held,
        admin.functions()["set_project_status"]["parameters"],
        admin.invoke("set_project_status", {"project": "Apollo", "status": "odd"}),
        serializers.serialize("json", FunctionCall.objects.all()),
        *(api("admin").get(f"/admin/usher_assistant/functioncall/{c['id']}/change/").text for c in (done, held)),
    ]
    for secret in ("quillfeather", "on hold", "on_hold"):
        assert secret not in str(seen).lower()
