"""A realm as plain, validated data."""

import re
from collections.abc import Iterable
from enum import Enum
from math import isfinite
from typing import Annotated, Any, Self

from django.db import models
from django.utils.translation import gettext_lazy as _
from pydantic import PlainValidator, model_validator

from realms.text.translations import Text
from security.specs import Name, OptionalName, Spec, find_model

_UNSTORABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff]")


def _scalar(value: Any) -> bool | int | float | str:
    if not isinstance(value, bool | int | float | str) or (isinstance(value, float) and not isfinite(value)):
        raise ValueError("expected text, a number, true or false")
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ValueError(_("contains a control character"))
    return value.value if isinstance(value, Enum) else value


Scalar = Annotated[bool | int | float | str, PlainValidator(_scalar)]


class Feedback(models.TextChoices):
    EXTRACTED_DESCRIPTION = "extracted_description", _("the user's own words")
    MAPPED_DESCRIPTION = "mapped_description", _("the stored description")
    MAPPED_VALUE = "mapped_value", _("the stored value or key")


def require_unique(what: object, names: Iterable[object]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(_("the %(what)s %(name)r is given twice") % {"what": what, "name": name})
        seen.add(name)


class KnownValueSpec(Spec):
    value: Scalar
    description: Text
    synonyms: tuple[Text, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _described_by_itself(cls, data: Any) -> Any:
        is_bare = isinstance(data, dict) and "value" in data and data.get("description") is None
        return {**data, "description": str(data["value"])} if is_bare else data


class RealmSpec(Spec):
    name: Name
    instructions: Text = ""
    feedback: Feedback = Feedback.MAPPED_DESCRIPTION
    known_values: tuple[KnownValueSpec, ...] = ()
    model: OptionalName = ""
    description_fields: tuple[Name, ...] = ()
    description_mapper: OptionalName = ""
    value_field: OptionalName = ""
    """Makes the values those of one column, rather than the rows' keys."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if self.model and self.known_values:
            raise ValueError(_("give either `model` or `known_values`, not both"))
        if not self.model and (self.description_fields or self.description_mapper or self.value_field):
            raise ValueError(_("`description_fields`, `description_mapper` and `value_field` need a `model`"))
        require_unique(_("value"), (str(known.value) for known in self.known_values))
        return self

    @property
    def model_class(self) -> type[models.Model] | None:
        return find_model(self.model)

    @property
    def holds_keys(self) -> bool:
        return bool(self.model) and not self.value_field

    @property
    def is_protected(self) -> bool:
        """Whether stored descriptions must appear nowhere: not in options, replies, prompts or logs."""
        return self.feedback is Feedback.EXTRACTED_DESCRIPTION
