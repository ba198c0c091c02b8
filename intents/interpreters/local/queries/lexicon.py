"""What the names of a schema say about it. All of it depends on metadata alone, and is worked out once."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from intents.interpreters.local.queries.names import Names, telling_words
from intents.language.languages import Language
from intents.language.morphology import Role, names_of, roles_in
from intents.language.units import MONEY, dimension_of
from intents.query.schema import Entity, Field, Kind, Schema
from realms.text.tokens import words
from realms.text.translations import variants

DATES = (Kind.DATE, Kind.DATETIME)
_WELL_KNOWN = frozenset(
    {Role.EMAIL, Role.PHONE, Role.GIVEN, Role.FAMILY, Role.EXPIRY, Role.BIRTH, Role.POSTCODE, Role.QUANTITY, Role.SEX}
)
"""Every word for one of these names any field that has the role."""


@lru_cache(maxsize=64)
def noun_index(entities: tuple[Entity, ...], language: Language) -> Names[str]:
    return Names(((noun, entity.name) for entity in entities for noun in variants(*entity.nouns)), language)


@lru_cache(maxsize=2048)
def field_index(fields: tuple[Field, ...], language: Language) -> Names[Field]:
    def names(field: Field) -> Iterable[str]:
        others = (name for role in sorted(roles(field) & _WELL_KNOWN) for name in names_of(role, language))
        keys = names_of(Role.KEY, language) if field.is_key else ()
        return (*field.names, *keys, *(() if field.kind is Kind.RELATION else others))

    return Names(((name, field) for field in fields for name in names(field)), language)


@lru_cache(maxsize=20_000)
def roles(field: Field) -> frozenset[Role]:
    return roles_in(field.names)


@lru_cache(maxsize=4096)
def noun_words(entity: Entity) -> frozenset[str]:
    return frozenset(text for noun in variants(*entity.nouns) for text in telling_words(noun))


def is_called_by_noun(field: Field, entities: Mapping[str, Entity]) -> bool:
    return field.target in entities and set(words(field.names[0])) <= noun_words(entities[field.target])


def dimension(field: Field) -> str | None:
    """What a number measures."""
    if field.unit:
        return dimension_of(field.unit)
    return MONEY if Role.MONEY in roles(field) and Role.COUNT not in roles(field) else None


def is_amount(field: Field) -> bool:
    """Whether it is a number that makes sense to add up."""
    return field.kind is Kind.NUMBER and not field.is_key and not roles(field) & {Role.KEY, Role.YEAR}


def is_money(field: Field) -> bool:
    """A decimal with no unit most often is."""
    return is_amount(field) and (dimension(field) == MONEY or not (field.is_integer or field.unit))


def money_fields(schema: Schema, entity: str) -> list[Field]:
    """Those that are named as money, or failing that those that may be."""
    possible = list(filter(is_money, schema.fields(entity).values()))
    return [field for field in possible if dimension(field) == MONEY] or possible


def is_person(schema: Schema, entity: str) -> bool:
    telling = {Role.GIVEN, Role.FAMILY, Role.EMAIL, Role.PHONE, Role.BIRTH, Role.AGE, Role.SEX}
    return any(roles(field) & telling for field in schema.fields(entity).values() if not field.target)


def price_and_quantity(schema: Schema, entity: str) -> tuple[Field, Field] | None:
    """The two fields whose product is a row's amount."""
    amounts = list(filter(is_amount, schema.fields(entity).values()))
    price = next((field for field in amounts if Role.PRICE in roles(field)), None)
    quantity = next((field for field in amounts if Role.QUANTITY in roles(field) and field is not price), None)
    return (price, quantity) if price and quantity else None
