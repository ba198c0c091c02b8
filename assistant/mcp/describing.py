"""The tools that say what the user may see and do. They read no rows."""

from typing import Literal, Self

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import JsonValue

from assistant.changes.subjects import Subject as Changeable
from assistant.functions.catalog import available_functions
from assistant.graphql import functions
from assistant.mcp.shapes import Input, Name, NextStart, Output, Paged
from assistant.mcp.tools import Agent
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.query import schema as live
from intents.query.paths import Route
from realms.text.tokens import fold
from realms.text.translations import localize
from security.conf import options
from security.errors import Code, UsherError
from security.specs import ActivityType

MOST_CHOICES = 50


class Search(Paged):
    search: str = ""
    """Only those with this text in their name or description."""

    def admits(self, *texts: str) -> bool:
        return any(fold(self.search) in fold(text) for text in texts)


class Subject(Output):
    name: str
    nouns: list[str]


class Subjects(Output):
    subjects: list[Subject]
    next_start: NextStart
    user: str
    """Whom you act for."""
    now: str
    time_zone: str


def list_subjects(agent: Agent, given: Search) -> Subjects:
    """List the kinds of record that the user may see, each of which can be the `subject` of a query."""
    subjects = [
        Subject(name=name, nouns=list(dict.fromkeys(map(localize, entity.nouns))))
        for name, entity in sorted(_schema(agent).entities.items())
    ]
    page, next_start = given.page_of([one for one in subjects if given.admits(one.name, *one.nouns)])
    return Subjects(
        subjects=list(page),
        next_start=next_start,
        user=agent.caller.user.get_username(),
        now=timezone.now().astimezone(timezone.get_current_timezone()).isoformat(timespec="seconds"),
        time_zone=timezone.get_current_timezone_name(),
    )


class Choice(Output):
    value: JsonValue
    description: str


class Field(Output):
    name: str
    label: str
    kind: Name
    use: Literal["any", "filter", "sort"]
    """With `filter` or `sort`, its values cannot be shown, grouped or measured."""
    unit: str | None
    choices: list[Choice] | None
    """The first of them. Give another in words, as `said`."""
    target: str | None
    """The subject that a relation leads to. With none, its rows can only be named and counted."""
    is_many: bool
    """Test such a relation with a `related` condition, or group by it."""

    @classmethod
    def of(cls, schema: LiveSchema, entity: str, field: live.Field) -> Self:
        is_protected = Route(schema, entity, field.name).is_protected
        known = field.choices.values if field.choices and not (is_protected or field.choices.realm.is_protected) else ()
        is_filter = field.kind is live.Kind.FILTER or (field.is_filter and not field.is_readable)
        return cls(
            name=field.name,
            label=localize(field.label),
            kind=field.kind.name,
            use="filter" if is_filter else "any" if field.is_readable else "sort",
            unit=field.unit or None,
            choices=[Choice(value=k.value, description=localize(k.description)) for k in known[:MOST_CHOICES]] or None,
            target=field.target if field.target in schema.entities else None,
            is_many=field.is_many,
        )


class Changes(Output):
    """What propose_change may ask for. A row, or an operator's rule, may still refuse it."""

    writable_fields: list[str]
    actions: dict[str, str]
    """Their descriptions, by name."""
    may_delete: bool


class Description(Output):
    fields: list[Field]
    is_searchable: bool
    """Whether it takes a `search` condition."""
    changes: Changes | None


class SubjectName(Input):
    subject: str
    """Its `name` in list_subjects."""


def describe_subject(agent: Agent, given: SubjectName) -> Description:
    """Give the fields of one kind of record that the user may use in a query, and the changes that can be proposed.

    TEXT takes every operator. NUMBER, DATE, DATETIME and CHOICE take all but `contains`. BOOLEAN and RELATION take
    `equals`, `not_equals`, `empty` and `not_empty`. FILTER takes `equals` or `not_equals` one of its choices.
    """
    schema, name = _schema(agent), given.subject
    if not (entity := schema.entities.get(name)):
        raise UsherError(Code.NOT_FOUND, _("There is no list “%(name)s” here.") % {"name": name[:100]})
    return Description(
        fields=[Field.of(schema, name, field) for field in schema.fields(name).values()],
        is_searchable=entity.is_searchable,
        changes=_changes(schema, name) if options().admin_changes and not entity.parent else None,
    )


def _changes(schema: LiveSchema, entity: str) -> Changes:
    return Changes(
        writable_fields=list(schema.writable(entity)),
        actions={name: descriptions[0] for name, descriptions in schema.actions(entity).items()},
        may_delete=Changeable(schema, entity).permitted(ActivityType.DELETE) is not None,
    )


class FunctionParameter(Output):
    name: str
    description: str
    type: Name
    """Give a RECORD by its name, and a DATE or DATETIME in ISO form."""
    required: bool
    is_list: bool
    choices: list[Choice]


class Function(Output):
    name: str
    title: str
    description: str
    parameters: list[FunctionParameter]


class Functions(Output):
    functions: list[Function]
    next_start: NextStart


def list_functions(agent: Agent, given: Search) -> Functions:
    """List the application's own operations that the user may run, with their parameters, for propose_call."""
    described = (Function.model_validate(functions.Function.of(one)) for one in available_functions(agent.caller))
    page, next_start = given.page_of([one for one in described if given.admits(one.name, one.title, one.description)])
    return Functions(functions=list(page), next_start=next_start)


def _schema(agent: Agent) -> LiveSchema:
    return LiveSchema.of(agent.caller, current_catalog())
