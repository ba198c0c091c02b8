"""The GraphQL types of a change's card."""

from typing import Self

import strawberry

from assistant import models
from assistant.changes import plans
from assistant.changes.undoing import can_undo
from assistant.enums import CallStatus

strawberry.enum(plans.ChangeKind)


@strawberry.type(description="Of a many-to-many field, `before` names what is removed and `after` what is added.")
class FieldDifference:
    label: str
    before: str
    after: str


@strawberry.type
class ChangedRow:
    name: str
    differences: list[FieldDifference] = strawberry.field(description="Empty unless the change is an edit.")

    @classmethod
    def of(cls, sample: plans.Sample) -> Self:
        return cls(name=sample.name, differences=[FieldDifference(**one.model_dump()) for one in sample.differences])


@strawberry.type
class FormField:
    name: str
    value: str


@strawberry.type(description="Where an action goes on in the browser.")
class NextPage:
    url: str
    form: list[FormField] | None = strawberry.field(description="What to post, with a CSRF token. Null for a link.")

    @classmethod
    def of(cls, page: plans.NextPage) -> Self:
        form = None if page.form is None else [FormField(name=name, value=value) for name, value in page.form]
        return cls(url=page.url, form=form)


@strawberry.type(description="What a call does through the admin, as it was when the call was proposed.")
class Change:
    kind: plans.ChangeKind
    row_count: int
    rows: list[ChangedRow] = strawberry.field(description="The first few.")
    url: str | None = strawberry.field(description="The list of the rows, where a link can say them.")
    notes: list[str] = strawberry.field(description="What else is deleted, and how many rows are left alone.")
    can_undo: bool
    next_page: NextPage | None

    @classmethod
    def of(cls, call: models.FunctionCall) -> Self:
        plan = plans.Plan.model_validate(call.change)
        is_done = call.status == CallStatus.DONE
        return cls(
            kind=plan.kind,
            row_count=plan.row_count,
            rows=[ChangedRow.of(sample) for sample in plan.samples],
            url=None if is_done and plan.kind is plans.ChangeKind.DELETE else plan.url,
            notes=plan.notes,
            can_undo=can_undo(call, plan),
            next_page=NextPage.of(plan.next_page) if is_done and plan.next_page else None,
        )
