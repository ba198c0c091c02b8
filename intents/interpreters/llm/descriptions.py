"""What a model is told of a resolver and its parameters. It is metadata only: no row's data is read here."""

from collections.abc import Iterator

from django.utils.text import Truncator

from intents.enums import DataType, Operator, ParameterType
from intents.interpreters.llm.mentions import recalled
from intents.interpreters.llm.proposals import THIS
from intents.metadata.specs import ResolverSpec, humanize
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.slots import Slot
from realms.domains import Domain
from realms.specs import KnownValueSpec, RealmSpec
from realms.text.tokens import words
from realms.text.translations import localize, variants

MOST_VALUES = 15
MOST_EXAMPLES = 2
LONGEST_TEXT = 400

_KINDS = {
    DataType.CHARACTER: "text",
    DataType.INTEGER: "integer",
    DataType.NUMERIC: "number",
    DataType.BOOLEAN: "true/false",
    DataType.DATE: "date",
    DataType.DATETIME: "date",
}


def summary(resolver: ResolverSpec) -> str:
    """Its title and description, and some examples unless it is a page of records."""
    title, description = localize(resolver.title), short(localize(resolver.description))
    parts = [description] if set(words(title)) <= set(words(description)) else [f"{title}.", description]
    examples = () if resolver.nouns else resolver.examples[:MOST_EXAMPLES]
    return " ".join(filter(None, [*parts, *(f'E.g. "{short(localize(example))}"' for example in examples)]))


def notes(inquiry: Inquiry, slot: Slot) -> Iterator[str]:
    """What a parameter's name and type leave unsaid."""
    parameter, realm = slot.parameter, slot.realm
    if not set(words(parameter.caption)) <= set(words(humanize(parameter.name))):
        yield parameter.caption
    if description := localize(parameter.description):
        yield short(description)
    if parameter.unit:
        yield f"in {parameter.unit}"
    if recalled(inquiry, slot):
        yield f'"{THIS}" is the one that the user is on or last used'
    if text := instructions(realm):
        yield text


def instructions(realm: RealmSpec | None) -> str:
    """Nothing, if they quote a protected value."""
    if not realm:
        return ""
    text = localize(realm.instructions)
    secrets = variants(*(known.description for known in realm.known_values)) if realm.is_protected else ()
    return "" if any(secret.casefold() in text.casefold() for secret in secrets) else text


def known_values(inquiry: Inquiry, domain: Domain) -> list[KnownValueSpec]:
    """Of many, those nearest her words. Choices that a page makes up for each request may be rows, and stay here."""
    if domain.realm.is_protected:
        return []
    stored = {str(known.value) for known in domain.realm.known_values}
    values = domain.values
    positions = list(range(len(values)))
    if len(values) > MOST_VALUES:
        named = [position for hit in domain.index().find(inquiry.sentence) for position in hit.targets]
        positions = list(dict.fromkeys([*named, *positions]))
    return [values[position] for position in positions if str(values[position].value) in stored][:MOST_VALUES]


def choices(inquiry: Inquiry, domain: Domain) -> str:
    known = known_values(inquiry, domain)
    return "|".join([*map(describe_value, known), *["..."] * (0 < len(known) < len(domain.values))])


def describe_value(known: KnownValueSpec) -> str:
    description = localize(known.description)
    is_plain = set(words(description)) <= set(words(humanize(str(known.value))))
    return str(known.value) if is_plain else f"{known.value}={description}"


def describe_parameter(inquiry: Inquiry, slot: Slot) -> str:
    parameter = slot.parameter
    kind = "name" if slot.holds_keys else _KINDS[parameter.data_type]
    if slot.domain and parameter.parameter_type is not ParameterType.ROWS_PER_PAGE:
        kind = choices(inquiry, slot.domain) or kind
    if parameter.data_type in (DataType.DATE, DataType.DATETIME) and parameter.operators == (Operator.EQUALS,):
        kind = "one day"
    return f"{slot.name} ({', '.join([kind, *(note.rstrip('.') for note in notes(inquiry, slot))])})"


def short(text: str) -> str:
    return Truncator(text).chars(LONGEST_TEXT)
