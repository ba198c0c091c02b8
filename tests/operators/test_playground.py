import pytest
from django.contrib.auth.models import User

from intents.models import IntentResolver, LoggedRequest
from security.models import Activity

PLAYGROUND = "/admin/usher_intents/playground/"


def attempt(client, **given):
    return client.post(PLAYGROUND, {"sentence": "list the students", "language": "en", **given})


def test_the_playground_explains_and_logs_nothing(root, staff):
    page = attempt(root, user="registrar")
    trial = page.context["trial"]
    assert trial.resolution.intent.name == page.context["candidates"][0].resolver == "school.student.list"
    checks = {check.name: check.is_permitted for check in trial.checks}
    assert (checks["school.student.list"], checks["school.project.list"]) == (True, False)
    assert '<a href="/admin/school/student/">' in page.text
    assert "Permissions</td>" in page.text
    assert page.context["obstacles"] == []
    assert attempt(root, sentence="how many students are there").context["trial"].answer.startswith("Number of")
    assert "no user named" in attempt(root, user="nobody").text
    assert "cannot sign in" in attempt(root, user="AnonymousUser").text
    assert "up to 1000 characters" in attempt(root, sentence="a" * 1001).text

    operator = staff("view_intentresolver")
    page = attempt(operator, user="admin")
    assert (page.context["trial"].inquiry.caller.user, page.context["obstacles"]) == (operator.user, [])
    assert attempt(staff()).status_code == 403
    assert not LoggedRequest.objects.exists()


def _guard_by_activity():
    audit = Activity.objects.create(activity_name="Audit")
    IntentResolver.objects.filter(name="school.student.list").update(activity=audit)


@pytest.mark.parametrize(
    ("sentence", "prepare", "reason"),
    [
        ("list the projects", list, "the permission school.view_project is missing"),
        ("list the students", _guard_by_activity, "the activity “Audit” is not granted"),
        (
            "list the students",
            lambda: User.objects.filter(username="registrar").update(is_staff=False),
            "staff status is missing",
        ),
    ],
)
def test_what_a_user_lacks_comes_first(root, sentence, prepare, reason):
    prepare()
    page = attempt(root, sentence=sentence, user="registrar")
    assert page.context["obstacles"][0].endswith(f"is closed to registrar: {reason}.")
    assert page.text.index(reason) < page.text.index('id="result"')
