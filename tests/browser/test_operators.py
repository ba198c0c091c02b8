"""The operators' pages."""

import pytest
from django.contrib.auth.models import Group, User
from guardian.shortcuts import assign_perm
from playwright.sync_api import expect

from intents.models import IntentResolver, LoggedRequest
from realms.models import Realm
from tests.browser.tab import MARKUP, PHONE

pytestmark = pytest.mark.browser


def test_the_pages_fit_a_phone_under_a_strict_policy_and_show_markup_as_text(open_tab):
    assign_perm("school.change_course", Group.objects.create(name=MARKUP))
    resolver = IntentResolver.objects.get(name="school.course.update")
    resolver.parameters.exclude(name="_record").delete()
    resolver.title = MARKUP
    resolver.save()
    realm = Realm.objects.filter(name__startswith="dom:")[0]
    realm.known_values.update(description=MARKUP)
    admin = User.objects.get(username="admin")
    entry = LoggedRequest.objects.create(user=admin, text=MARKUP, outcome="no_match", language="en")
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
    tab = open_tab(viewport=PHONE)
    tab.sign_in("admin")
    page = tab.page
    for path in paths:
        assert page.goto(f"{tab.site}/admin/{path}").headers["content-security-policy"]
        if "playground" in path:
            page.get_by_label("Sentence", exact=False).first.fill("edit course Literature")
            page.get_by_role("button", name="Resolve", exact=True).click()
            expect(page.locator("#candidates")).to_contain_text(MARKUP)
        elif "apitoken" in path:
            page.get_by_label("Name").fill(MARKUP)
            page.get_by_role("button", name="Save", exact=True).click()
            expect(page.locator("#secret")).to_be_visible()
        assert not page.locator("img[src=x]").count(), path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path

    page.get_by_text("Add another Parameter").click()
    row = page.locator("#parameters-1")
    row.locator("[name$='-name']").fill("name")
    row.locator("[name$='-parameter_type']").select_option("attribute_default")
    row.get_by_text("Wording and values").click()
    row.get_by_label("Label (es)").fill("motivo")
    page.get_by_role("button", name="Save", exact=True).click()
    assert page.locator(".errorlist").all_inner_texts() == []
    expect(page.locator(".messagelist")).to_contain_text("changed successfully")
    assert resolver.parameters.get(name="name").label == {"es": "motivo"}
