import re
from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission, User
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from security.api import tokens
from security.middleware import check_order
from security.models import ApiToken
from tests.endpoint.conftest import TOKEN_MIDDLEWARE
from tests.endpoint.host import codes

ADMIN = "/admin/usher_security/apitoken/"
ANSWER = {"data": {"__typename": "Query"}}

pytestmark = pytest.mark.usefixtures("with_tokens")


def use(secret, client=None, scheme="Bearer"):
    client = client or Client(enforce_csrf_checks=True)
    headers = {"Authorization": f"{scheme} {secret}"}
    return client.post("/usher/graphql/", {"query": "{ __typename }"}, "application/json", headers=headers)


def command(*args):
    call_command("api_token", *args, stdout=(output := StringIO()))
    return output.getvalue().strip()


def operator(*actions):
    user = User.objects.create_user("operator", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__in=[f"{action}_apitoken" for action in actions]))
    return user


def test_a_token_signs_in_with_no_csrf_and_no_session(ana, django_assert_num_queries):
    token, secret = tokens.issue(ana, "Kiosk")
    response = use(secret)
    assert (response.json(), dict(response.cookies)) == (ANSWER, {})
    token.refresh_from_db()
    assert token.last_used_at
    assert secret[len(token.prefix) :] not in str(list(ApiToken.objects.values()))
    with django_assert_num_queries(1):
        assert use(f" {secret} ", scheme="bearer").json() == ANSWER


@pytest.mark.parametrize(
    "spoil",
    [
        lambda: ApiToken.objects.update(expires_at=timezone.now()),
        lambda: tokens.revoke(ApiToken.objects.all()),
        lambda: ApiToken.objects.all().delete(),
        lambda: User.objects.filter(username="ana").update(is_active=False),
    ],
)
def test_a_spoilt_token_is_refused_at_once_and_no_session_stands_in(spoil, ana, admin_client):
    _token, secret = tokens.issue(ana, "Kiosk")
    assert use(secret).json() == ANSWER
    spoil()
    response = use(secret, admin_client)
    assert (response.status_code, codes(response.json())) == (401, ["UNAUTHENTICATED"])


def test_what_is_stored_and_what_is_mistyped_sign_nobody_in(ana):
    token, secret = tokens.issue(ana, "Kiosk")
    for wrong in (token.digest, f"usher_{token.digest}", token.prefix, secret[:-1], "usher_\0é", ""):
        assert codes(use(wrong).json()) == ["UNAUTHENTICATED"]


@pytest.mark.urls("tests.endpoint.host")
def test_a_token_opens_only_the_views_that_accept_one(bearer):
    User.objects.filter(username="ana").update(is_staff=True, is_superuser=True)
    assert bearer.post("/gated/", {"query": "{ __typename }"}, "application/json").json() == ANSWER
    assert bearer.get("/who/").json() == {"name": "ana"}
    for response in (bearer.get("/admin/"), bearer.post(f"{ADMIN}add/"), bearer.post("/ungated/")):
        assert (response.status_code, codes(response.json())) == (403, ["FORBIDDEN"])


def test_the_middleware_in_the_wrong_place_fails_the_check(settings):
    assert check_order() == []
    settings.MIDDLEWARE = [TOKEN_MIDDLEWARE, *settings.MIDDLEWARE[:-1]]
    assert [problem.id for problem in check_order()] == ["security.E004"]


def test_the_command(ana):
    first, second, third = (command("issue", "ana", *args) for args in (["--name=Kiosk", "--days=7"], [], []))
    lifetimes = [token.expires_at - timezone.now() for token in ApiToken.objects.order_by("pk")]
    assert [round(lifetime / timedelta(days=1)) for lifetime in lifetimes] == [7, 90, 90]
    prefix = next(line for line in command("list").splitlines() if "Kiosk" in line).split()[0]
    assert first not in command("list", "ana")

    command("revoke", prefix)
    command("revoke", second)
    assert [use(secret).status_code for secret in (first, second, third)] == [401, 401, 200]
    assert command("revoke", "--user=ana") == "Tokens revoked: 1."
    assert command("list").count("revoked") == 3


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["issue", "nobody"], "no user named"),
        (["issue", "AnonymousUser"], "cannot sign in"),
        (["issue", "ana", "--days=0"], "days"),
        (["issue", "ana", f"--days={10**60}"], "days"),
        (["issue", "ana", f"--name={'a' * 101}"], "name"),
        (["revoke", "usher_"], "No token"),
        (["revoke"], "required"),
    ],
)
def test_the_commands_mistakes(args, words, ana):
    User.objects.get_or_create(username="AnonymousUser")
    with pytest.raises(CommandError, match=words):
        command(*args)
    assert not ApiToken.objects.exists()


def test_the_admin_shows_a_token_once_and_revokes_it(ana, admin_client):
    assert 'value="90"' in admin_client.get(f"{ADMIN}add/").text
    issued = admin_client.post(f"{ADMIN}add/", {"user": ana.pk, "name": "<b>Kiosk", "days": 30})
    secret = re.search(r"usher_[0-9a-f]{64}", issued.text)[0]
    assert "no-store" in issued["Cache-Control"]
    assert "<b>Kiosk" not in issued.text
    assert use(secret).json() == ANSWER

    token = ApiToken.objects.get(user=ana)
    for url in (ADMIN, f"{ADMIN}?q=ana", f"{ADMIN}{token.pk}/change/"):
        page = admin_client.get(url).text
        assert token.prefix in page
        assert secret not in page
        assert token.digest not in page
    assert admin_client.post(f"{ADMIN}{token.pk}/change/", {"name": "Other"}).status_code == 403

    admin_client.post(ADMIN, {"action": "revoke", "_selected_action": token.pk})
    assert use(secret).status_code == 401
    assert LogEntry.objects.count() == 2
    assert secret not in str(list(LogEntry.objects.values()))


def test_only_a_superuser_issues_for_others_and_revoking_needs_its_permission(admin_user, api):
    user = operator("add", "view")
    client = api(user)
    client.post(f"{ADMIN}add/", {"user": admin_user.pk, "name": "Borrowed"})
    client.post(f"{ADMIN}add/", {"user": user.pk, "name": "Mine"})
    token = ApiToken.objects.get()
    client.post(ADMIN, {"action": "revoke", "_selected_action": token.pk})
    token.refresh_from_db()
    assert (token.user, token.is_valid) == (user, True)


def test_reloading_the_secret_issues_no_second_token_and_both_pages_revoke(ana, admin_client):
    def opened_form():
        opened_at = re.search(r'name="opened_at" value="([^"]+)"', admin_client.get(f"{ADMIN}add/").text)[1]
        return {"user": ana.pk, "name": "Kiosk", "opened_at": opened_at}

    form = opened_form()
    issued, reloaded = (admin_client.post(f"{ADMIN}add/", form, follow=True).text for _ in range(2))
    token = ApiToken.objects.get()
    assert "issued already" in reloaded
    assert all(f'name="_selected_action" value="{token.pk}"' in page for page in (issued, reloaded))
    admin_client.post(ADMIN, {"action": "revoke", "_selected_action": token.pk})
    assert "_selected_action" not in admin_client.get(f"{ADMIN}{token.pk}/change/").text
    admin_client.post(f"{ADMIN}add/", opened_form())
    assert ApiToken.objects.count() == 2
