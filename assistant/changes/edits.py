"""Sets fields, row by row."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from assistant.changes import values
from assistant.changes.forms import write_only_fields
from assistant.changes.operations import SAMPLE_SIZE, Operation, Outcome, Proposal
from assistant.changes.plans import PlannedRow, RefusalError, Sample, Stored
from assistant.changes.saving import Submission
from assistant.changes.subjects import batches, fingerprint
from assistant.changes.values import Setter
from intents.query.tree import Assignment
from security.permissions.rows import Rows
from security.specs import ActivityType


class Edit(Operation):
    def authorize(self) -> Rows:
        if not (rows := self.subject.permitted(ActivityType.UPDATE)):
            raise RefusalError(_("You do not have permission to change these records."))
        return rows

    def propose(self, keys: Sequence[str], assignments: Sequence[Assignment], time_zone: tzinfo) -> Proposal:
        subject, plan = self.subject, self.plan
        setters = [Setter(subject, assignment, time_zone) for assignment in assignments]
        rows: list[PlannedRow] = []
        for batch in batches(keys):
            stored = subject.stored(batch)
            planned = [self._plan(stored[key], setters) for key in batch if key in stored]
            # That a row is left alone tells her its value.
            told = (row for row in planned if row.after or not all(s.is_readable_in(row.key) for s in setters))
            self.require_permitted([row.key for row in told])
            rows += [row for row in planned if row.after]
        if not rows:
            raise RefusalError(_("That is so already, and there is nothing to change."))
        if same := len(keys) - len(rows):
            note = ngettext("%(count)d more is so already.", "%(count)d more are so already.", same)
            plan.notes.append(note % {"count": same})
        plan.samples = [self._sample(row, setters) for row in rows[:SAMPLE_SIZE]]
        # Undoing needs the old values, and a protected one is not to be kept.
        plan.is_reversible = not any(setter.route.is_protected for setter in setters)
        chips = [(setter.name, *setter.in_words()) for setter in setters]
        return Proposal(_("Change %(rows)s") % {"rows": subject.count(len(rows))}, rows, chips)

    def is_as_planned(self, stored: Model, row: PlannedRow) -> bool:
        """A many-to-many field is no part of the fingerprint."""
        members = ((name, keys) for name, keys in row.before.items() if isinstance(keys, list))
        return super().is_as_planned(stored, row) and all(values.read(stored, name) == keys for name, keys in members)

    def run(self, rows: Sequence[PlannedRow]) -> Outcome:
        subject, done = self.subject, list[PlannedRow]()
        for name in {name for row in rows for name in row.after}:
            self._require_writable(name, rows)
        for batch in batches(rows):
            stored = subject.stored([row.key for row in batch])
            for row in batch:
                self._save(row, stored[row.key])
        # Only now, since saving one row may write to another.
        for batch in batches(rows if self.plan.is_reversible else ()):
            stored = subject.stored([row.key for row in batch])
            done += [_as_saved(row, stored[row.key]) for row in batch if row.key in stored]
        if self.plan.undoes:
            return Outcome(_("Changed back: %(rows)s.") % {"rows": subject.count(len(rows))})
        return Outcome(_("Changed: %(rows)s.") % {"rows": subject.count(len(rows))}, done or None)

    def _require_writable(self, name: str, rows: Sequence[PlannedRow]) -> None:
        """A form may accept related rows that she no longer sees. Undoing only puts back what was there."""
        subject = self.subject
        if name not in subject.schema.writable(subject.entity):
            raise RefusalError(_("You do not have permission to change that field."))
        field = subject.model._meta.get_field(name)
        if field.is_relation and not self.plan.undoes:
            added = {key for row in rows for key in _keys(row.after.get(name)) - _keys(row.before.get(name))}
            if added and not subject.offers(name, added):
                raise values.unavailable(field)

    def _plan(self, row: Model, setters: Sequence[Setter]) -> PlannedRow:
        before = {setter.name: values.read(row, setter.name) for setter in setters}
        after = dict(before)
        for setter in setters:
            after[setter.name] = setter.apply(after[setter.name])
        names = [name for name in before if after[name] != before[name]]
        return PlannedRow(str(row.pk), fingerprint(row), {n: before[n] for n in names}, {n: after[n] for n in names})

    def _sample(self, row: PlannedRow, setters: Sequence[Setter]) -> Sample:
        """Its form is tried now, so that she is not asked to confirm a value that no row would take."""
        if instance := self.permitted.get(row.key):
            self._submission(row).validate(instance)
        by_name = {setter.name: setter for setter in setters}
        differences = [by_name[name].difference(row.key, row.before[name], row.after[name]) for name in row.after]
        return Sample(name=self.subject.name(row.key), differences=differences)

    def _submission(self, row: PlannedRow) -> Submission:
        subject = self.subject
        new = {name: values.restore(subject.model, name, text, subject.database) for name, text in row.after.items()}
        return Submission(subject, row.key, new, is_exact=bool(self.plan.undoes))

    def _save(self, row: PlannedRow, old: Model) -> None:
        form: Any = self._submission(row).save()
        if (new := self.subject.stored([row.key]).get(row.key)) is None:
            return
        if any(values.read(new, name) == before for name, before in row.before.items()):
            raise self.subject.refusal(row.key, _("The admin did not keep the new value."))
        if any(values.read(new, name) != values.read(old, name) for name in write_only_fields(form)):
            raise self.subject.refusal(row.key, _("Its form has a password, so it must be saved on its own page."))


def _keys(stored: Stored) -> set[str]:
    return {stored} if isinstance(stored, str) else set(stored or ())


def _as_saved(row: PlannedRow, stored: Model) -> PlannedRow:
    return PlannedRow(row.key, fingerprint(stored), row.before, {name: values.read(stored, name) for name in row.after})
