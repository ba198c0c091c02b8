from django.contrib import admin
from django.contrib.auth.models import Group, Permission, User
from django.contrib.contenttypes.models import ContentType
from guardian.shortcuts import assign_perm

from demo.models import Course
from intents.metadata.catalog import current_catalog
from intents.models import IntentResolver
from security.caller import Caller
from security.models import PERFORM_ACTIVITY, Activity, Role
from security.permissions.access import Reach, security_of
from tests.operators.test_metadata import page_of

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

    editor = staff("change_activity")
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


def test_granting_a_generated_activity_gives_its_permission_and_the_page_says_who_has_access(root, staff):
    activity = Activity.objects.get(transaction_name="school.project", standard_activity_type="list")
    page, registrars = f"{ACTIVITIES}{activity.pk}/change/", Group.objects.get(name="Registrars")
    roles, registrar, guest = root.inputs(page)["roles"], staff(name="registrar"), staff(name="guest")

    def opened():
        access = root.get(page).context["access"]
        names = {user.username for user in access["users"]}
        assert names == {user.username for user in User.objects.all() if may(user.username, activity)}
        assert (registrars in dict(access["roles"])) == ("registrar" in names)
        return [client.get("/admin/school/project/").status_code == 200 for client in (registrar, guest)]

    assert opened() == [False, False]
    root.submit(page, {"roles": [*roles, registrars.pk], "users": "guest\nregistrar"})
    assert opened() == [True, True]
    assert "“registrar” still has access" in root.get(root.submit(page, {"users": ""}).url).text
    assert opened() == [True, False]
    root.submit(page, {"roles": roles})
    assert opened() == [False, False]

    assign_perm("school.change_project", registrars)
    assert "keep access through school.change_project" in root.refusal(page, {"roles": roles})["roles"]
    assert "Save it first" in root.refusal(page, {"standard_activity_type": "none", "users": "guest"})["__all__"]
    assert root.submit(page, {"activity_name": "Audit"}).status_code == 302
    assert "“guest” has no access yet" in root.get(root.submit(page, {"users": "guest"}).url).text


def test_a_user_is_given_a_permission_only_where_her_own_page_could_give_it(staff, monkeypatch):
    activity = Activity.objects.get(transaction_name="school.project", standard_activity_type="delete")
    editor = staff("change_activity", "change_user")
    monkeypatch.setattr(admin.site.get_model_admin(User), "readonly_fields", ["user_permissions"])
    refusal = editor.refusal(f"{ACTIVITIES}{activity.pk}/change/", {"users": editor.user.username})
    assert "does not let you" in refusal["users"]
    assert not may(editor.user.username, activity)


def test_an_activity_is_called_by_the_names_that_it_has():
    names = [("", "none", "See menu"), ("Menu", "none", ""), ("Menu", "list", ""), ("Menu", "list", "Print")]
    shown = [str(Activity(entity_name=e, standard_activity_type=kind, activity_name=name)) for e, kind, name in names]
    assert shown == ["See menu", "Menu", "Menu: list", "Menu: Print"]


def test_a_permission_of_the_former_release_stays_with_its_role_and_still_guards(root):
    role_type = ContentType.objects.get_for_model(Role, for_concrete_model=False)
    registrars = Group.objects.get(name="Registrars")
    registrars.permissions.add(Permission.objects.create(content_type=role_type, codename="view_role"))
    assert root.submit(f"{ROLES}{registrars.pk}/change/").status_code == 302
    guard = {"permission": "usher_security.view_role"}
    assert root.submit(page_of("school.course.list"), guard).status_code == 302
    for name, is_open in {"registrar": True, "richard": False}.items():
        caller = Caller.for_user(User.objects.get(username=name))
        assert caller.may(current_catalog().resolvers["school.course.list"].security) is is_open


def test_each_of_ushers_permissions_that_a_role_is_offered_opens_something(root, staff):
    role_type = ContentType.objects.get_for_model(Role, for_concrete_model=False)
    Permission.objects.create(content_type=role_type, codename="view_role")  # As an upgraded database has it.
    offered = root.get(f"{ROLES}add/").context["adminform"].form.fields["permissions"].queryset
    views = offered.filter(content_type__app_label__startswith="usher_", codename__startswith="view_")
    assert len(views) > 5
    for permission in views:
        page = f"/admin/{permission.content_type.app_label}/{permission.content_type.model}/"
        assert staff(permission.codename).get(page).status_code == 200, page
