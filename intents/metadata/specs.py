"""Resolvers as plain, validated data."""

import re
from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from intents.enums import DataType, Operator, ParameterType
from realms.specs import RealmSpec, Scalar, require_unique
from realms.text.translations import Text, localize, variants
from security.specs import ActivityType, Name, OptionalName, SecuritySpec, Spec


def humanize(name: str) -> str:
    return re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", name).strip().lower()


class ParameterSpec(Spec):
    name: Name
    label: Text = ""
    """The parameter's name as a user would say it. By default, its name in words."""
    synonyms: tuple[Text, ...] = ()
    description: Text = ""
    parameter_type: ParameterType
    data_type: DataType = DataType.CHARACTER
    is_collection: bool = False
    required: bool = False
    realm: OptionalName = ""
    field_path: OptionalName = ""
    operators: tuple[Operator, ...] = Field((Operator.EQUALS,), min_length=1)
    unit: OptionalName = ""
    permission: OptionalName = ""
    """What she needs on a row of the realm, where the resolver's own activity does not say."""

    @property
    def caption(self) -> str:
        return localize(self.label) or humanize(self.name)


class ResolverSpec(Spec):
    name: Name
    title: Text
    description: Text = ""
    examples: tuple[Text, ...] = ()
    nouns: tuple[Text, ...] = ()
    """What the page's records are called: the singular, the plural, then any other names."""
    index_notes: Text = ""
    """Matched like the description, but shown to operators only."""
    program: Name
    object_name: Name
    security: SecuritySpec = SecuritySpec()
    constants: dict[Name, Scalar] = Field(default_factory=dict)
    parameters: tuple[ParameterSpec, ...] = ()

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if not variants(self.title):
            raise ValueError("the title is empty")
        require_unique("parameter", (parameter.name for parameter in self.parameters))
        return self

    @cached_property
    def operation(self) -> ActivityType:
        """What the page does with its records."""
        mode = self.constants.get("mode")
        return ActivityType(mode) if mode in ActivityType.values else self.security.standard_activity_type

    @cached_property
    def phrases(self) -> tuple[str, ...]:
        """What the index holds for this resolver."""
        return variants(self.title, self.description, self.index_notes, *self.examples)


class Manifest(Spec):
    version: Annotated[Literal[1], BeforeValidator(lambda given: 1 if given == "1" else given)]
    realms: tuple[RealmSpec, ...] = ()
    resolvers: tuple[ResolverSpec, ...] = ()

    @model_validator(mode="after")
    def _has_unique_names(self) -> Self:
        require_unique("realm", (realm.name for realm in self.realms))
        require_unique("resolver", (resolver.name for resolver in self.resolvers))
        return self


class ProfileSpec(Spec):
    """A search profile. The thresholds belong to the model."""

    name: str = "default"
    provider: str = "fastembed"
    model: str = "Xenova/all-MiniLM-L6-v2"
    shortlist_size: int = 12
    match_threshold: float = 0.15
    sure_threshold: float = 0.3
    margin: float = 0.08
    synonym_threshold: float = 0.62

    @property
    def encoder(self) -> str:
        """Vectors can be compared only when this is the same."""
        return f"{self.provider}:{self.model}"
