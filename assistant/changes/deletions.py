"""Deletes rows, with all that the admin says would go with them."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.apps import apps
from django.contrib.admin.actions import delete_selected
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from assistant.changes.operations import Operation, Outcome, Proposal
from assistant.changes.plans import PlannedRow, RefusalError
from assistant.changes.posts import post_request, told
from assistant.changes.subjects import batches, digest
from intents.query.formats import listed
from security.permissions.record_pages import overrides
from security.permissions.rows import Rows
from security.specs import ActivityType


class Deletion(Operation):
    def authorize(self) -> Rows:
        if not (rows := self.subject.permitted(ActivityType.DELETE)):
            raise RefusalError(_("You do not have permission to delete these records."))
        return rows

    def propose(self, keys: Sequence[str]) -> Proposal:
        rows = self.freeze(keys)
        self.plan.cascade, others = self._cascade(rows)
        if others:
            self.plan.notes.append(_("Deleted with it: %(rows)s.") % {"rows": listed(others)})
        self.plan.notes.append(_("This cannot be undone."))
        return Proposal(_("Delete %(rows)s") % {"rows": self.subject.count(len(rows))}, rows)

    def run(self, rows: Sequence[PlannedRow]) -> Outcome:
        subject, admin = self.subject, self.subject.admin
        if self._cascade(rows)[0] != self.plan.cascade:
            raise RefusalError(_("What would be deleted with it has changed in the meantime."))
        request = post_request(subject, "changelist")
        try:
            admin.log_deletions(request, self._queryset(rows))
            if self._deletes_in_bulk(request):
                admin.delete_queryset(request, self._queryset(rows))
            else:
                for row in (row for batch in batches(rows) for row in self._queryset(batch)):
                    admin.delete_model(post_request(subject, "delete", row.pk, after=request), row)
        except PermissionDenied:
            raise RefusalError(_("You do not have permission to delete these records.")) from None
        said, has_error = told(subject, request)
        if has_error:
            raise RefusalError(said or _("The admin did not delete them."))
        return Outcome(f"{_('Deleted: %(rows)s.') % {'rows': subject.count(len(rows))}} {said}".strip())

    def _queryset(self, rows: Sequence[PlannedRow]) -> QuerySet[Any]:
        return self.permitted.queryset.filter(pk__in=[row.key for row in rows])

    def _deletes_in_bulk(self, request: HttpRequest) -> bool:
        """Not where that would get round the host's own way of deleting one row, such as only marking it."""
        admin = self.subject.admin
        action = admin.get_actions(request).get("delete_selected")
        if not (action and action[0] is delete_selected):
            return False
        has_own_way = overrides(admin, "delete_model") or self.subject.model.delete is not Model.delete
        return overrides(admin, "delete_queryset") or not has_own_way

    def _cascade(self, rows: Sequence[PlannedRow]) -> tuple[str, list[str]]:
        """A digest of all that would go, and how many of each other kind, as her delete page counts them."""
        request = post_request(self.subject, "delete", rows[0].key)
        doomed, counts, lacking, protected = self.subject.admin.get_deleted_objects(self._queryset(rows), request)
        if protected:
            raise self._protected(rows, request, protected)
        if lacking:
            message = _("That would also delete these, which you do not have permission to delete: %(kinds)s.")
            raise RefusalError(message % {"kinds": listed(sorted(map(str, lacking)))})
        own = str(self.subject.model._meta.verbose_name_plural)
        others = {str(kind): count - (len(rows) if str(kind) == own else 0) for kind, count in counts.items()}
        return digest([sorted(_flattened(doomed)), others]), [_counted(*pair) for pair in others.items() if pair[1] > 0]

    def _protected(self, rows: Sequence[PlannedRow], request: HttpRequest, protected: Sequence[Any]) -> RefusalError:
        """It names one row that cannot go, found by halving. Of what keeps it, only the kind is hers to know."""
        while len(rows) > 1:
            first, second = rows[: len(rows) // 2], rows[len(rows) // 2 :]
            rows = first if self.subject.admin.get_deleted_objects(self._queryset(first), request)[3] else second
        protected = self.subject.admin.get_deleted_objects(self._queryset(rows), request)[3] or protected
        plurals = {str(capfirst(m._meta.verbose_name)): str(m._meta.verbose_name_plural) for m in apps.get_models()}
        kinds = {plurals.get(str(text).partition(":")[0], _("other records")) for text in protected}
        reason = _("It cannot be deleted while %(kinds)s refer to it.") % {"kinds": listed(sorted(kinds))}
        return self.subject.refusal(rows[0].key, reason)


def _flattened(nested: Sequence[Any]) -> Iterator[str]:
    for item in nested:
        yield from _flattened(item) if isinstance(item, list | tuple) else [str(item)]


def _counted(plural: str, count: int) -> str:
    models = (m._meta for m in apps.get_models(include_auto_created=True) if str(m._meta.verbose_name_plural) == plural)
    noun = next((opts.verbose_name for opts in models), plural) if count == 1 else plural
    return _("%(count)s %(rows)s") % {"count": count, "rows": noun}
