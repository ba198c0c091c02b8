from datetime import timedelta
from html.parser import HTMLParser

from django.contrib.auth.models import User
from django.utils import timezone
from guardian.shortcuts import assign_perm

from assistant.models import Function, FunctionCall
from demo.models import Project
from realms.models import Realm

FUNCTIONS = "/admin/usher_assistant/function/"
TRAIL = "/admin/usher_assistant/functioncall/"


class Form(HTMLParser):
    """What a browser would send from a page."""

    def __init__(self, page):
        super().__init__()
        self.data, self.name = {}, None
        self.feed(page)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag in ("select", "textarea"):
            self.name = given["name"]
        elif tag == "option" and "selected" in given:
            self.data[self.name] = given["value"]
        elif tag == "input" and given.get("type") != "submit" and (given["type"] != "checkbox" or "checked" in given):
            self.data[given.get("name") or ""] = given.get("value") or ("on" if "checked" in given else "")

    def handle_data(self, text):
        if self.lasttag == "textarea" and self.name:
            self.data[self.name], self.name = text.strip(), None


def test_an_operator_rewords_and_restricts_but_cannot_loosen(talk, api, regenerate):
    operator = User.objects.create_user("operator", is_staff=True)
    assign_perm("usher_assistant.view_function", operator)
    client, url = api(operator), f"{FUNCTIONS}{Function.objects.get(name='cancel_course').pk}/change/"
    assert "Cancel and keep its enrollments" in client.get(url).text
    assert client.post(url, {}).status_code == 403
    assign_perm("usher_assistant.change_function", operator)
    form = Form(client.get(url).text).data
    assert client.post(url, form).status_code == 302
    assert not regenerate().kept

    other_rows = Realm.objects.get(name="att:school.project").pk
    for name, value, error in (
        ("ask_for_confirmation", "", "asks for a confirmation"),
        ("parameters-0-required", "", "requires it"),
        ("parameters-0-realm", other_rows, "rows of school.course"),
        ("title:en", "", "This field is required"),
    ):
        assert error in client.post(url, {**form, "title:es": "", name: value}).text

    edits = {"title:en": "Call off", "confirm_options-1-caption:en": "Keep them", "permission": "school.view_course"}
    assert client.post(url, form | edits).status_code == 302
    found = talk().functions()["cancel_course"]
    assert (found["title"], found["confirmOptions"][1]["caption"]) == ("Call off", "Keep them")
    assert not talk("registrar").functions()
    assert "Needs reindexing" in client.get(FUNCTIONS, {"q": "cancel"}).text
    assert client.post(url, Form(client.get(url).text).data | {"is_enabled": ""}).status_code == 302
    assert "cancel_course" not in talk().functions()
    assert api("admin").get(f"{FUNCTIONS}add/").status_code == 403


def test_the_audit_trail_says_who_did_what_and_outlives_her(talk, api, apollo, tenants):
    Project.objects.filter(name="Apollo").update(name="<img src=x>")
    user = User.objects.create_superuser("leaver")
    hers, arguments = talk(user), {"project": apollo().pk, "status": "closed"}
    done = hers.confirm(hers.invoke("set_project_status", arguments))
    hers.confirm(hers.invoke("set_project_status", arguments))
    hers.dismiss(hers.invoke("set_project_status", arguments))
    hers.invoke("set_project_status", arguments)
    elsewhere = talk(user, "north").invoke("add_project_note", {"project": "Beacon", "note": "Far away"})
    FunctionCall.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    admin = api("admin")
    assert admin.post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"}).status_code == 302

    listing = admin.get(TRAIL)
    assert [(call.username, call.status, call.cause) for call in listing.context["cl"].result_list] == [
        ("leaver", "expired", ""),
        ("leaver", "cancelled", "dismissed"),
        ("leaver", "failed", "error"),
        ("leaver", "done", ""),
    ]
    assert admin.get(TRAIL, {"q": done["id"]}).context["cl"].result_count == 1
    url = f"{TRAIL}{done['id']}/change/"
    page = admin.get(url).text
    for fact in ("leaver", "set_project_status", f"(school.project {apollo().pk})", "Confirm (confirm)", "is now"):
        assert fact in page
    assert "<img src=x>" not in page + listing.text
    assert admin.get(f"{TRAIL}{elsewhere['id']}/change/").status_code == 302
    assert admin.post(url, {}).status_code == admin.post(f"{TRAIL}{done['id']}/delete/").status_code == 403
    assert api("registrar").get(TRAIL).status_code == 403
