from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Permission, User
from django.test import Client


class _Inputs(HTMLParser):
    """What a browser would send from one form."""

    def __init__(self, form_id):
        super().__init__()
        self.form_id, self.is_inside, self.open, self.data = form_id, False, None, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name = attrs.get("name")
        if tag == "form":
            self.is_inside = attrs.get("id") == self.form_id
        elif not self.is_inside or "form" in attrs:
            return
        elif tag in ("select", "textarea"):
            self.open = tag, name
            self.data[name] = [""] if tag == "textarea" else []
        elif tag == "option" and "selected" in attrs:
            self.data[self.open[1]].append(attrs["value"])
        elif tag == "input" and (attrs["type"] not in ("submit", "checkbox") or "checked" in attrs):
            self.data.setdefault(name, []).append(attrs.get("value", "on" if "checked" in attrs else ""))

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.data[self.open[1]] = [data.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


class Operator(Client):
    def inputs(self, url):
        page = self.get(url)
        inputs = _Inputs(f"{page.context['opts'].model_name}_form")
        inputs.feed(page.text)
        return inputs.data

    def submit(self, url, changes=None):
        """Open a change form, change some inputs, and save it."""
        return self.post(url, self.inputs(url) | (changes or {}))

    def refusal(self, url, changes):
        response = self.submit(url, changes)
        assert response.status_code == 200
        forms = [response.context["adminform"].form]
        forms += [form for inline in response.context["inline_admin_formsets"] for form in inline.formset.forms]
        return {form.add_prefix(name): " ".join(errors) for form in forms for name, errors in form.errors.items()}


@pytest.fixture
def staff(indexed_school):
    """`staff("view_realm")` is a client whose user has just these permissions, and `staff(name=...)` is that user's."""

    def sign_in(*codenames, name=None):
        name = name or f"operator{User.objects.count()}"
        user, _is_new = User.objects.get_or_create(username=name, defaults={"is_staff": True})
        user.user_permissions.add(*(Permission.objects.get(codename=codename) for codename in codenames))
        client = Operator()
        client.force_login(user)
        client.user = user
        return client

    return sign_in


@pytest.fixture
def root(staff):
    return staff(name="admin")
