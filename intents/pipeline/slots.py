"""Parameters as one caller can fill them, and the values that she gave."""

from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from intents.enums import DataType, Operator, ParameterType
from intents.metadata.specs import ParameterSpec
from realms.domains import Domain
from realms.lookup.tables import Table
from realms.specs import Feedback, RealmSpec


@dataclass(frozen=True, eq=False)
class Slot:
    parameter: ParameterSpec
    source: Domain | Table | None = None
    is_name: bool = False
    """Its column is one of those that name the page's records."""
    is_prose: bool = False
    is_compound: bool = False
    """It stands for a whole condition, which its one value says in words."""

    @property
    def name(self) -> str:
        return self.parameter.name

    @property
    def realm(self) -> RealmSpec | None:
        return self.source.realm if self.source else None

    @property
    def domain(self) -> Domain | None:
        return self.source if isinstance(self.source, Domain) else None

    @property
    def table(self) -> Table | None:
        return self.source if isinstance(self.source, Table) else None

    @property
    def holds_keys(self) -> bool:
        return bool(self.source and self.source.realm.holds_keys)

    @property
    def is_record(self) -> bool:
        return self.holds_keys and self.parameter.parameter_type is ParameterType.OBJECT_PARAMETER

    @property
    def takes_text(self) -> bool:
        """Whether any words will do. A column's present values only suggest what a form's field may hold."""
        if self.parameter.data_type is not DataType.CHARACTER or self.domain or self.holds_keys:
            return False
        return not self.table or self.parameter.parameter_type is ParameterType.ATTRIBUTE_DEFAULT


@dataclass(frozen=True)
class Value:
    """What was said, beside what it meant."""

    extracted: str
    description: str
    value: Any
    row: Model | None = None


@dataclass(frozen=True)
class Handle:
    """What a correction of an argument is addressed to."""

    id: str
    is_changeable: bool
    is_removable: bool


@dataclass(frozen=True)
class Argument:
    slot: Slot
    operator: Operator
    values: tuple[Value, ...]
    """The alternatives, the two ends of a range, or nothing for a test of emptiness."""
    text: str
    """The words that asked for it."""
    handle: Handle | None = field(default=None, compare=False)

    @property
    def raw(self) -> list[Any]:
        return [value.value for value in self.values]

    @property
    def public_value(self) -> Any:
        """The value as JSON. Keys, and a protected column's text, stay on the server."""
        realm = self.slot.realm
        shows_values = realm is None or realm.feedback is Feedback.MAPPED_VALUE
        if (
            self.slot.is_compound
            or not self.values
            or (realm and not shows_values and (realm.holds_keys or realm.is_protected))
        ):
            return None
        plain = [to_json(value) for value in self.raw]
        is_list = self.slot.parameter.is_collection and self.operator in (Operator.EQUALS, Operator.NOT_EQUALS)
        return plain if is_list or len(plain) > 1 else plain[0]

    @property
    def feedback(self) -> str:
        if not self.values:
            return _("empty") if self.operator is Operator.EMPTY else _("not empty")
        separator = " – " if self.operator is Operator.BETWEEN else ", "
        return separator.join(show(self.slot, value) for value in self.values)


def show(slot: Slot, value: Value) -> str:
    """What the user may be shown of a value."""
    feedback = slot.realm.feedback if slot.realm else Feedback.MAPPED_DESCRIPTION
    if feedback is Feedback.EXTRACTED_DESCRIPTION:
        return value.extracted
    return str(value.value) if feedback is Feedback.MAPPED_VALUE else value.description


def to_json(value: Any) -> Any:
    if isinstance(value, date | datetime):
        return value.isoformat()
    if isinstance(value, Decimal):
        return int(value) if value == value.to_integral_value() else float(value)
    return value if isinstance(value, bool | int | float) else str(value)


def to_url(value: Any) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return f"{value:f}" if isinstance(value, Decimal) else str(to_json(value))
