"""Runs one of the list's actions."""

from collections.abc import Sequence
from typing import Any

from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.contrib.admin.models import LogEntry
from django.contrib.admin.options import get_content_type_for_model
from django.core.exceptions import PermissionDenied
from django.db.models import Max
from django.http import HttpRequest
from django.utils.translation import gettext as _

from assistant.changes.operations import Operation, Outcome, Proposal
from assistant.changes.plans import NextPage, PlannedRow, RefusalError
from assistant.changes.posts import post_request, told
from assistant.changes.subjects import batches, fingerprint
from assistant.transactions import all_or_nothing
from intents.introspection.names import admin_url
from security.permissions.rows import Rows


class _OwnPageError(Exception):
    """Undoes what an action wrote before it answered with a page or a file, since the browser will run it."""


class Action(Operation):
    def authorize(self) -> Rows:
        """As in the list, an action that she is offered takes any of her rows."""
        if self.plan.action not in self.subject.schema.actions(self.subject.entity):
            raise RefusalError(_("You do not have permission to run that action."))
        return self.subject.listed

    @property
    def description(self) -> str:
        choices = self.subject.admin.get_action_choices(post_request(self.subject, "changelist"))
        return str(dict(choices).get(self.plan.action, self.plan.action))

    def propose(self, keys: Sequence[str]) -> Proposal:
        rows = self.freeze(keys)
        self.plan.notes.append(_("It runs on %(rows)s.") % {"rows": self.subject.count(len(rows))})
        return Proposal(self.description, rows)

    def run(self, rows: Sequence[PlannedRow]) -> Outcome:
        request = self._request(rows)
        form: Any = self.subject.admin.action_form(request.POST)
        form.fields["action"].choices = [(self.plan.action, "")]
        if not form.is_valid():
            raise RefusalError(_("That action needs more than the rows. Run it from the list."))
        if not any(rule.runs_in_browser for rule in self.rules):
            try:
                with all_or_nothing():
                    return self._call(request, rows)
            except _OwnPageError:
                pass
        fields = [(name, str(value)) for name, values in self._request(rows).POST.lists() for value in values]
        self.plan.next_page = NextPage(url=admin_url(self.subject.admin, "changelist"), form=fields)
        return Outcome(_("This action has a page or a file of its own. It opens with those rows selected."))

    def _request(self, rows: Sequence[PlannedRow]) -> HttpRequest:
        request = post_request(self.subject, "changelist")
        post: Any = request.POST
        for field in self.subject.admin.action_form():
            post[field.html_name] = "" if field.initial in (None, False) else str(field.value())
        for name, value in {"action": self.plan.action, "index": "0", "select_across": "0"}.items():
            post[name] = value
        post.setlist(ACTION_CHECKBOX_NAME, [row.key for row in rows])
        return request

    def _call(self, request: HttpRequest, rows: Sequence[PlannedRow]) -> Outcome:
        subject, admin = self.subject, self.subject.admin
        last_entry = LogEntry.objects.aggregate(last=Max("pk", default=0))["last"]
        try:
            response: Any = admin.response_action(request, subject.listed.queryset.all())
        except PermissionDenied:
            raise RefusalError(_("You do not have permission to run that action.")) from None
        if response is not None and not response.has_header("Location"):
            raise _OwnPageError
        said, has_error = told(subject, request)
        changed = self._log(request, rows, last_entry)
        if response is None or (has_error and not changed):
            raise RefusalError(said or _("The action did not run."))
        if response["Location"] not in (request.get_full_path(), "."):
            self.plan.next_page = NextPage(url=response["Location"])
        names = {"action": self.description, "rows": subject.count(len(rows))}
        return Outcome(said or _("“%(action)s” was run on %(rows)s.") % names)

    def _log(self, request: HttpRequest, rows: Sequence[PlannedRow], last_entry: int) -> int:
        """Add to the history of each row that changed, unless the action did. Says how many changed."""
        subject, count = self.subject, 0
        message = _("Ran the action “%(action)s”.") % {"action": self.description}
        entries = LogEntry.objects.filter(pk__gt=last_entry, content_type=get_content_type_for_model(subject.model))
        for batch in batches(rows):
            keys = [row.key for row in batch]
            stored = subject.stored(keys)
            logged = set(entries.filter(object_id__in=keys).values_list("object_id", flat=True))
            changed = [
                row.key for row in batch if row.key not in stored or fingerprint(stored[row.key]) != row.fingerprint
            ]
            for key in changed:
                if key in stored and key not in logged:
                    subject.admin.log_change(request, stored[key], message)
            count += len(changed)
        return count
