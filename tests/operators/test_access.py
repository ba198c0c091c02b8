from django.contrib.auth.models import Group, User
from guardian.shortcuts import assign_perm

from demo.models import Course
from intents.models import IntentResolver
from security.caller import Caller
from security.models import PERFORM_ACTIVITY, Activity
from security.permissions.access import Reach, security_of

ACTIVITIES = "/admin/usher_security/activity/"
ROLES = "/admin/usher_security/role/"


def may(name, activity):
    return Caller.for_user(User.objects.get(username=name)).may(security_of(activity))


def test_the_table_agrees_with_what_a_member_may_do(root):
    export = Activity.objects.create(activity_name="Export")
    both = Activity.objects.create(
        transaction_name="school.course", standard_activity_type="list", activity_name="Audit"
    )
    tutors = Group.objects.create(name="Tutors")
    for action in ("change", "add"):
        assign_perm(f"school.{action}_course", tutors, Course.objects.first())
    assign_perm(PERFORM_ACTIVITY, tutors, both)
    assign_perm(PERFORM_ACTIVITY, Group.objects.get(name="Auditors"), export)
    assign_perm(PERFORM_ACTIVITY, Group.objects.get(name="Project coordinators"))
    for name, security in {
        "open": {"is_open": True},
        "closed": {},
        "bare": {"permission": "school.view_course"},
    }.items():
        IntentResolver.objects.create(name=name, title=name, program="url", object_name="/", **security)
    members = {}
    for role in Group.objects.all():
        members[role] = Caller.for_user(role.user_set.create(username=f"member{role.pk}"))

    rows = root.get(f"{ACTIVITIES}access/").context["rows"]
    assert len(rows) >= Activity.objects.count() + 3
    for guard, _needs, cells in rows:
        for role, reach, url in cells:
            assert bool(reach) == members[role].may(guard.security), (guard, role)
            assert url == f"{ROLES}{role.pk}/change/"
    ((guard, needs, cells),) = root.get(f"{ACTIVITIES}access/?q=audit&role=tut").context["rows"]
    assert needs == "school.view_course + a grant of the activity"
    assert [(role, reach) for role, reach, _url in cells] == [(tutors, Reach.SOME_ROWS)]


def test_activities_are_granted_and_revoked_from_either_page(root):
    registrars, export = Group.objects.get(name="Registrars"), {"activity_name": "Export"}
    assert "no user named nobody" in root.refusal(f"{ACTIVITIES}add/", export | {"users": "nobody"})["users"]
    assert "Give an entity name" in root.refusal(f"{ACTIVITIES}add/", {})["__all__"]
    assert list(root.refusal(f"{ACTIVITIES}add/", {"transaction_name": "no.such"})) == ["transaction_name"]
    root.submit(f"{ACTIVITIES}add/", export | {"roles": registrars.pk, "users": "richard\r\n"})
    activity = Activity.objects.get(**export)
    page, role_page = f"{ACTIVITIES}{activity.pk}/change/", f"{ROLES}{registrars.pk}/change/"
    for url, changes, expected in [
        (page, {}, (True, True)),
        (role_page, {}, (True, True)),
        (role_page, {"activities": []}, (False, True)),
        (role_page, {"activities": activity.pk}, (True, True)),
        (page, {"roles": [], "users": ""}, (False, False)),
    ]:
        assert root.submit(url, changes).status_code == 302
        assert (may("registrar", activity), may("richard", activity)) == expected


def test_only_someone_who_may_change_permissions_grants(staff):
    activity, registrars = Activity.objects.create(activity_name="Export"), Group.objects.get(name="Registrars")
    assign_perm(PERFORM_ACTIVITY, User.objects.get(username="richard"), activity)
    page, grants = f"{ACTIVITIES}{activity.pk}/change/", {"roles": registrars.pk, "users": "registrar"}

    editor = staff("change_activity", "change_role", "add_role")
    assert editor.submit(page, grants).status_code == 302
    assert (may("registrar", activity), may("richard", activity)) == (False, True)
    for url in (f"{ROLES}{registrars.pk}/change/", f"{ROLES}add/", f"{ACTIVITIES}access/"):
        assert editor.get(url).status_code == 403

    viewer = staff("view_activity", "view_group")
    assert f"{ROLES}{registrars.pk}" not in viewer.get(f"{ACTIVITIES}access/").text
    assert viewer.get(page).status_code == viewer.get(f"{ROLES}{registrars.pk}/change/").status_code == 200
    assert viewer.post(f"{ROLES}{registrars.pk}/change/", {"name": "x"}).status_code == 403

    staff("change_activity", "change_group").submit(page, grants | {"users": ""})
    assert (may("registrar", activity), may("richard", activity)) == (True, True)
