"""What the three kinds of change have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Model
from django.utils.translation import gettext as _

from assistant.changes import rules
from assistant.changes.plans import ChangeKind, Plan, PlannedRow, Sample
from assistant.changes.subjects import Subject, batches, fingerprint
from security.permissions.rows import Rows

SAMPLE_SIZE = 5


@dataclass(frozen=True)
class Proposal:
    title: str
    rows: list[PlannedRow]
    chips: list[tuple[str, str, str]] = field(default_factory=list)
    """The name, the label and the value of each."""


@dataclass(frozen=True)
class Outcome:
    message: str
    rows: list[PlannedRow] | None = None
    """What it takes to undo it."""


class Operation(ABC):
    """One change by one caller. Making it raises RefusalError unless she may. Its methods write into the plan."""

    def __init__(self, subject: Subject, plan: Plan) -> None:
        self.subject, self.plan = subject, plan
        self.rules = rules.enforce(subject.caller, subject.admin, plan.kind, plan.action)
        self.permitted = self.authorize()

    @abstractmethod
    def authorize(self) -> Rows:
        """The rows that she may do this to."""

    @abstractmethod
    def run(self, rows: Sequence[PlannedRow]) -> Outcome:
        """The rows are locked, permitted, and as they were when the change was proposed."""

    def freeze(self, keys: Sequence[str]) -> list[PlannedRow]:
        rows: list[PlannedRow] = []
        for batch in batches(keys):
            self.require_permitted(batch)
            stored = self.subject.stored(batch)
            rows += [PlannedRow(key, fingerprint(stored[key])) for key in batch if key in stored]
        self.plan.samples = [Sample(name=self.subject.name(row.key)) for row in rows[:SAMPLE_SIZE]]
        return rows

    def verify(self, rows: Sequence[PlannedRow]) -> None:
        """Lock the rows until the transaction ends, and refuse unless each is as planned."""
        key_field = self.subject.model._meta.pk
        # In one order, so that two changes of the same rows cannot deadlock.
        for batch in batches(sorted(rows, key=lambda row: key_field.to_python(row.key))):
            keys = [row.key for row in batch]
            stored = self.subject.stored(keys, lock=True, bars_references=self.plan.kind is ChangeKind.DELETE)
            self.require_permitted(keys)
            for row in batch:
                if not self.is_as_planned(stored[row.key], row):
                    raise self.subject.refusal(row.key, _("It has been changed in the meantime."))

    def is_as_planned(self, stored: Model, row: PlannedRow) -> bool:
        return fingerprint(stored) == row.fingerprint

    def require_permitted(self, keys: Sequence[str]) -> None:
        allowed = {str(row.pk) for row in self.permitted.among(keys)}
        for key in keys:
            if key not in allowed:
                if self.subject.listed.get(key):
                    raise self.subject.refusal(key, _("You do not have permission to do that to it."))
                raise self.subject.refusal(key, _("It is no longer available to you."))
