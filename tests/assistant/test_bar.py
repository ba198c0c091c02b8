"""Which pages get the command bar, and what it offers when it is empty."""

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import User
from django.http import HttpResponse, StreamingHttpResponse
from django.template import RequestContext, Template
from django.test import Client
from django.urls import path
from django.utils.functional import SimpleLazyObject

from assistant.markup import bar_markup
from demo.models import Course
from intents.models import IntentResolver, LoggedRequest
from realms.models import Realm
from tests import urls

BAR = "assistant.middleware.CommandBarMiddleware"
PAGE = "<html><body><p>¡Hola!</p></body></html>"
SUGGESTIONS = "query($context: ContextInput) { suggestions(context: $context) { recent examples } storageKey }"
RESOLVE = "query($text: String!) { resolveIntent(text: $text) { url unresolved { text } } }"


def rendering(source):
    return lambda request: HttpResponse(Template(source).render(RequestContext(request)))


class Office(admin.AdminSite):
    def get_urls(self):
        views = {
            "own": rendering(PAGE),
            "tagged": rendering("{% load usher %}<body>{% usher_bar %}</body>"),
            "latin": lambda request: HttpResponse(PAGE, content_type="text/html; charset=latin-1"),
            "fragment": rendering("<p>Part of a page</p>"),
            "text": lambda request: HttpResponse(PAGE, content_type="text/plain"),
            "download": lambda request: HttpResponse(PAGE, headers={"Content-Disposition": "attachment"}),
            "stream": lambda request: StreamingHttpResponse([PAGE]),
        }
        return [*(path(f"{name}/", self.admin_view(view)) for name, view in views.items()), *super().get_urls()]


urlpatterns = [
    *urls.urlpatterns,
    path("office/", Office(name="office").urls),
    path("public/", rendering(PAGE)),
    path("tagged/", rendering("{% load usher %}{% usher_bar floating=True %}")),
]


@pytest.fixture
def host(settings):
    settings.ROOT_URLCONF = __name__
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, BAR]


def bars(response):
    return re.findall(r"<usher-bar[^>]*>", response.getvalue().decode(response.charset))


def test_each_whole_admin_page_gets_one_bar_and_no_other_response_does(indexed_school, host, api):
    client, report = api("admin"), f"/school/courses/{Course.objects.first().pk}/grades/"
    for url in ["/admin/", "/admin/auth/group/add/", "/office/", "/office/tagged/", report]:
        (bar,) = bars(client.get(url))
        assert "floating" not in bar, url
    for url in ["/office/own/", "/office/latin/", "/tagged/"]:
        (bar,) = bars(client.get(url))
        assert "floating" in bar, url
    assert 'covers="/office/"' in bars(client.get("/office/own/"))[0]

    others = [f"/office/{name}/" for name in ("fragment", "text", "download", "stream")]
    for url in [*others, "/public/", "/admin/auth/group/add/?_popup=1", "/admin/auth/group/?_popup=1"]:
        response = client.get(url)
        assert (response.status_code, bars(response)) == (200, []), url
    for name in ("", "Saved"):  # The form again with its errors, and the page that closes the popup.
        response = client.post("/admin/auth/group/add/", {"name": name, "_popup": "1"})
        assert (response.status_code, bars(response)) == (200, []), name

    assert not bars(client.post("/admin/logout/"))
    for stranger in (client, api(User.objects.create_user("not-staff"))):
        assert not bars(stranger.get("/admin/", follow=True))
    assert not bars(client.get("/tagged/"))


@pytest.mark.parametrize("order", ["first", "last", "without Django's CSRF middleware"])
def test_the_token_that_the_bar_is_given_opens_the_api(order, host, settings, admin_user):
    others = [name for name in settings.MIDDLEWARE[:-1] if "without" not in order or "csrf" not in name]
    settings.MIDDLEWARE = [BAR, *others] if order == "first" else [*others, BAR]
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin_user)

    page = client.get("/office/own/")
    given = dict(re.findall(r'([\w-]+)="([^"]*)"', bars(page)[0]))
    headers = {given["csrf-header"]: given["csrf-token"]}
    reply = client.post(given["endpoint"], {"query": "{ storageKey }"}, "application/json", headers=headers)

    assert int(page["Content-Length"]) == len(page.content)
    assert reply.json() == {"data": {"storageKey": given["storage-key"]}}


def test_the_script_carries_the_requests_nonce(rf, admin_user):
    request = rf.get("/")
    request.user = admin_user
    assert "nonce" not in bar_markup(request)
    request.csp_nonce = SimpleLazyObject(lambda: "r4nd0m")
    assert re.search(r'<script [^>]*nonce="r4nd0m"', bar_markup(request))


def suggestions(client, **context):
    return client.run(SUGGESTIONS, context=context)["data"]["suggestions"]


def test_each_user_is_offered_her_own_requests_and_examples_that_work_for_her(indexed_school, api):
    keys = set()
    for username, models in [
        ("admin", None),
        ("registrar", "student|enrollment|course|teacher"),
        ("richard", "course"),
    ]:
        client, logged = api(username), LoggedRequest.objects.count()
        offered = suggestions(client)
        assert (offered["recent"], LoggedRequest.objects.count()) == ([], logged)
        assert len(offered["examples"]) >= 3
        for text in offered["examples"]:
            answer = client.run(RESOLVE, text=text)["data"]["resolveIntent"]
            assert re.match(f"/admin/school/({models or '.*'})/", answer["url"]), text
            assert (answer["unresolved"], client.get(answer["url"]).status_code) == ([], 200), text
        assert suggestions(client)["recent"] == offered["examples"][::-1]
        keys.add(client.run(SUGGESTIONS)["data"]["storageKey"])
    assert len(keys) == 3
    assert suggestions(api(User.objects.create_user("nobody"))) == {"recent": [], "examples": []}
    assert suggestions(api("admin"), url="/admin/school/project/")["examples"][0].startswith("Projects")


def test_an_example_holds_no_rows_data_and_no_protected_description(indexed_school, api):
    client = api("richard")
    IntentResolver.objects.filter(name="school.course.list").update(examples=["Courses taught by Richard"])
    Course.objects.update(department="arts")  # An example is offered only if it gives him rows.
    assert "Richard" not in str(suggestions(client))

    assert "Arts" in str(suggestions(client))
    Realm.objects.filter(known_values__value="arts").update(feedback="extracted_description")
    assert "Arts" not in str(suggestions(client))
