"""Resolvers as plain, validated data."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from django.utils.translation import gettext_lazy as _
from pydantic import BeforeValidator, Field, model_validator

from intents.enums import DataType, Operator, ParameterType, TermKind
from realms.specs import RealmSpec, Scalar, require_unique
from realms.text.tokens import words
from realms.text.translations import Text, localize, variants
from security.specs import ActivityType, Name, OptionalName, SecuritySpec, Spec

MOST_TERM_WORDS = 6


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
    def path(self) -> str:
        """The field or filter that it stands for."""
        return self.field_path or self.name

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
            raise ValueError(_("the title is empty"))
        require_unique(_("parameter"), (parameter.name for parameter in self.parameters))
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


class TermSpec(Spec):
    words: Name
    kind: TermKind
    target: OptionalName = ""
    """A model as `app_label.model`, or for a page or a function its resolver's name."""
    field: OptionalName = ""
    value: OptionalName = ""
    """A choice, as it is stored."""
    definition: Annotated[str, Field(max_length=1000, pattern=r"^[^\x00]*$")] = ""
    """A condition or a measure in plain words."""
    query: dict[str, Any] | None = None
    """What the definition was understood as."""
    tenant: OptionalName = ""
    is_active: bool = True

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if not 0 < len(words(self.words)) <= MOST_TERM_WORDS:
            raise ValueError(f"a term has from 1 to {MOST_TERM_WORDS} words")
        if self.is_defined and not (self.definition or (self.query and self.target)):
            raise ValueError(f"a {self.kind} needs a `definition`")
        needed = {"target": True, "field": self.kind in ("field", "value"), "value": self.kind == "value"}
        for name, is_needed in needed.items():
            if bool(getattr(self, name)) != is_needed and not (name == "target" and self.is_defined):
                raise ValueError(f"a term for a {self.kind} {'needs' if is_needed else 'takes no'} `{name}`")
        if not self.is_defined and (self.definition or self.query):
            raise ValueError("only a condition or a measure has a `definition`")
        return self

    @property
    def is_defined(self) -> bool:
        """Whether it stands for a query."""
        return self.kind in (TermKind.CONDITION, TermKind.MEASURE)

    @property
    def key(self) -> tuple[str, tuple[str, ...], str]:
        """What a term replaces another by."""
        return self.tenant, words(self.words), self.target


class Manifest(Spec):
    version: Annotated[Literal[1], BeforeValidator(lambda given: 1 if given == "1" else given)]
    realms: tuple[RealmSpec, ...] = ()
    resolvers: tuple[ResolverSpec, ...] = ()
    terms: tuple[TermSpec, ...] = ()

    @model_validator(mode="after")
    def _has_unique_names(self) -> Self:
        require_unique(_("realm"), (realm.name for realm in self.realms))
        require_unique(_("resolver"), (resolver.name for resolver in self.resolvers))
        require_unique(_("term"), (" ".join([*term.key[1], term.target, term.tenant]).strip() for term in self.terms))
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
