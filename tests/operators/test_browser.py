import shutil

import pytest
from django.contrib.auth.models import Group
from guardian.shortcuts import assign_perm
from playwright.sync_api import expect, sync_playwright

from intents.models import IntentResolver, LoggedRequest
from realms.models import Realm

pytestmark = [
    pytest.mark.browser,
    pytest.mark.skipif(not shutil.which("chromium"), reason="Install chromium, and put it on PATH."),
]

MARKUP = "<img src=x onerror=alert(1)>"


def under_strict_policy(route):
    response = route.fetch()
    route.fulfill(response=response, headers=response.headers | {"content-security-policy": "default-src 'self'"})


def test_the_pages_fit_a_phone_under_a_strict_policy_and_show_markup_as_text(root, live_server):
    assign_perm("school.change_course", Group.objects.create(name=MARKUP))
    resolver = IntentResolver.objects.get(name="school.course.update")
    resolver.parameters.exclude(name="_record").delete()
    resolver.title = MARKUP
    resolver.save()
    realm = Realm.objects.filter(name__startswith="dom:")[0]
    realm.known_values.update(description=MARKUP)
    entry = LoggedRequest.objects.create(user=root.user, text=MARKUP, outcome="no_match", language="en")
    paths = [
        "usher_security/activity/access/",
        f"usher_security/activity/{resolver.activity_id}/change/",
        "usher_security/apitoken/add/",
        f"usher_realms/realm/{realm.pk}/change/",
        "usher_intents/intentresolver/",
        "usher_intents/loggedrequest/",
        f"usher_intents/unansweredrequest/{entry.pk}/learn/",
        "usher_intents/term/add/",
        "usher_intents/playground/",
        f"usher_intents/intentresolver/{resolver.pk}/change/",
    ]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        page, violations = browser.new_page(viewport={"width": 375, "height": 700}), []
        page.context.add_cookies(
            [{"name": "sessionid", "value": root.cookies["sessionid"].value, "url": live_server.url}]
        )
        page.on("console", lambda message: "Content Security" in message.text and violations.append(message.text))
        page.route(f"{live_server.url}/admin/**", under_strict_policy)
        for path in paths:
            assert page.goto(f"{live_server.url}/admin/{path}").headers["content-security-policy"]
            if "playground" in path:
                page.get_by_label("Sentence", exact=False).first.fill("edit course Literature")
                page.get_by_role("button", name="Resolve", exact=True).click()
                expect(page.locator("#candidates")).to_contain_text(MARKUP)
            elif "apitoken" in path:
                page.get_by_label("Name").fill(MARKUP)
                page.get_by_role("button", name="Save", exact=True).click()
                expect(page.locator("#secret")).to_be_visible()
            assert not page.locator("img[src=x]").count(), path
            assert page.evaluate("document.documentElement.scrollWidth") <= 375, path

        page.get_by_text("Add another Parameter").click()
        row = page.locator("#parameters-1")
        row.locator("[name$='-name']").fill("name")
        row.locator("[name$='-parameter_type']").select_option("attribute_default")
        row.get_by_text("Wording and values").click()
        row.get_by_label("Label (es)").fill("motivo")
        page.get_by_role("button", name="Save", exact=True).click()
        assert page.locator(".errorlist").all_inner_texts() == []
        expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert violations == []
    assert resolver.parameters.get(name="name").label == {"es": "motivo"}
