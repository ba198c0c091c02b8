"""A browser tab, with Usher's parts named as a user would find them."""

from axe_playwright_python.sync_playwright import Axe
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from playwright.sync_api import expect

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"width": 375, "height": 700}

# Preloading would copy styles inline, against the policy. Sending the whole report back takes longer than making it.
_VIOLATIONS = """async (context) => {
    const { violations } = await axe.run(context, { resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.failureSummary} ${node.html}`));
}"""


class Tab:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.faults, self.requests = [], []
        self.replies = []
        """Whether to accept each of the browser's confirmations that a test expects."""
        self.bar = page.locator("dialog.palette")
        self.input = self.bar.get_by_role("combobox")
        self.options = self.bar.get_by_role("option")
        self.selected = self.bar.get_by_role("option", selected=True)
        self.chips = self.bar.locator(".chip")
        self.note = page.locator("usher-note .note")
        self.chat = page.locator("dialog.chat")
        self.message = self.chat.get_by_role("textbox")
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("dialog", self._answer)
        page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        page.on("request", lambda request: request.url.endswith("/graphql/") and self.requests.append(request))

    def _answer(self, dialog):
        if dialog.type == "confirm" and self.replies:
            return dialog.accept() if self.replies.pop(0) else dialog.dismiss()
        self.faults.append(f"A script ran: {dialog.message}")
        return dialog.dismiss()

    def sign_in(self, username):
        client = Client()
        client.force_login(User.objects.get(username=username))
        name = settings.SESSION_COOKIE_NAME
        self.page.context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": self.site + "/"}])

    def visit(self, path):
        assert self.page.goto(self.site + path).ok
        expect(self.page.locator(".opener")).to_be_visible()

    def type(self, text):
        """Into the bar, which is opened if need be."""
        if self.bar.is_visible():
            self.input.fill(text)
        else:  # This spares the server the examples of an empty bar.
            self.page.locator("usher-bar").evaluate("(bar, text) => bar.open(text)", text)

    def enter(self, text):
        self.type(text)
        self.press("Enter")

    def ask(self, text=""):
        self.page.locator("usher-bar").evaluate("(bar, text) => bar.ask(text)", text)

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def say(self, text):
        """Send a message in the chat, once it is ready for one."""
        expect(self.chat.locator("form button")).to_be_enabled()
        self.message.fill(text)
        self.message.press("Enter")

    def rows(self):
        """The keys of the change list's rows."""
        self.page.wait_for_load_state()
        return [
            int(key) for key in self.page.locator(".action-select").evaluate_all("all => all.map(box => box.value)")
        ]

    def audit(self, context="usher-bar, usher-note"):
        """No axe violation in either theme, and nothing wider than the screen."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(Axe().axe_script)
        for scheme in ("dark", "light"):
            self.page.emulate_media(color_scheme=scheme)
            assert self.page.evaluate(_VIOLATIONS, context) == []
        width = self.page.viewport_size["width"]
        for part in self.page.locator("dialog[open], #results, .log, .note").all():
            assert part.evaluate("part => part.scrollWidth <= part.clientWidth")
            assert part.evaluate("part => part.getBoundingClientRect().right") <= width
