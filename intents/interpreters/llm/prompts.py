"""What a model is told of the resolvers. It is metadata only: no row's data is read here."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.text import Truncator

from intents.enums import DataType, Operator, ParameterType
from intents.index.encoders import available_encoder
from intents.index.ranking import rank
from intents.interpreters.llm.chat import Json, message
from intents.interpreters.llm.embeddings import bounded
from intents.interpreters.llm.proposals import NONE, THIS, recalled
from intents.metadata.specs import ResolverSpec, humanize
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation
from intents.pipeline.slots import Slot
from realms.specs import KnownValueSpec
from realms.text.tokens import words
from realms.text.translations import localize, variants

MOST_VALUES = 15
MOST_EXAMPLES = 2
LONGEST_TEXT = 400

PARAMETER_RULES = f"""\
Fill only the parameters that the user stated. For each give its name, an operator, its values, and the user's words.
Operators: {", ".join(Operator.values)}. Several values with equals are alternatives.
Copy names, text and periods such as "last month" as the user wrote them. Never make up an id.
To find a page's record by a condition, use a parameter of its list with the prefix "record.".
Put in "unused" the user's words that ask for something which no parameter can express."""

TASK = f"""\
Choose the page of a web application that the user's message asks for, or "{NONE}" if none does. Answer in JSON:
{{"page": "", "parameters": [{{"name": "", "operator": "equals", "values": [""], "words": ""}}], "unused": []}}
{PARAMETER_RULES}"""

_KINDS = {
    DataType.CHARACTER: "text",
    DataType.INTEGER: "integer",
    DataType.NUMERIC: "number",
    DataType.BOOLEAN: "true/false",
    DataType.DATE: "date",
    DataType.DATETIME: "date",
}


def interpreting(inquiry: Inquiry, resolvers: Sequence[ResolverSpec]) -> list[Json]:
    """What never changes comes first, for servers that cache the start of a prompt."""
    system = "\n\n".join([TASK, describe_pages(inquiry, resolvers), describe_day(inquiry)])
    return [message("system", system), message("user", inquiry.sentence.text)]


def ranked(inquiry: Inquiry, local: Interpretation) -> list[ResolverSpec]:
    """All of her resolvers, likeliest first. A form is followed by its list, whose parameters find its record."""
    permitted, location = inquiry.permitted, inquiry.context.location
    here = inquiry.catalog.family(location.object_name) if location else []
    read = [reading.resolver for reading in local.readings]
    profile, text = inquiry.catalog.profile, inquiry.sentence.text
    with bounded(inquiry):
        encoder = available_encoder(profile)
        ranks = rank(text, encoder.encode_one(text), profile.encoder, permitted) if encoder else {}
    near = [permitted[name] for name in ranks]
    names: dict[str, None] = {}
    for resolver in (*read[:3], *here, *read, *near, *permitted.values()):
        if resolver.name in permitted and resolver.name not in names:
            lists = (other for other in inquiry.catalog.family(resolver.object_name) if other.program == "work_with")
            names |= dict.fromkeys(one.name for one in (resolver, *lists) if one.name in permitted)
    return [permitted[name] for name in names]


def describe_day(inquiry: Inquiry) -> str:
    return f"Today is {inquiry.context.local_now:%A %Y-%m-%d}."


def describe_pages(inquiry: Inquiry, resolvers: Iterable[ResolverSpec]) -> str:
    lines, seen = ["Pages, each with its parameters:"], dict[str, str]()
    for resolver in resolvers:
        lines.append(f"# {resolver.name}: {summary(resolver)}")
        slots = [slot for slot in inquiry.program(resolver).slots.values() if not slot.locates]
        records = [_parameter(inquiry, slot) for slot in slots if slot.is_record]
        others = "; ".join(_parameter(inquiry, slot) for slot in slots if not slot.is_record)
        if others and seen.setdefault(others, resolver.name) != resolver.name:
            others = min(others, f"and those of {seen[others]}", key=len)
        if listed := "; ".join(filter(None, [*records, others])):
            lines.append(listed)
    return "\n".join(lines)


def summary(resolver: ResolverSpec) -> str:
    """Its title and description, and some examples unless it is a page of records."""
    title, description = localize(resolver.title), _short(localize(resolver.description))
    parts = [description] if set(words(title)) <= set(words(description)) else [f"{title}.", description]
    examples = () if resolver.nouns else resolver.examples[:MOST_EXAMPLES]
    return " ".join(filter(None, [*parts, *(f'E.g. "{_short(localize(example))}"' for example in examples)]))


def notes(inquiry: Inquiry, slot: Slot) -> Iterator[str]:
    """What a parameter's name and type leave unsaid."""
    parameter, realm = slot.parameter, slot.realm
    if not set(words(parameter.caption)) <= set(words(humanize(parameter.name))):
        yield parameter.caption
    if description := localize(parameter.description):
        yield _short(description)
    if parameter.unit:
        yield f"in {parameter.unit}"
    if recalled(inquiry, slot):
        yield f'"{THIS}" is the one that the user is on or last used'
    if realm and (instructions := localize(realm.instructions)):
        secrets = variants(*(known.description for known in realm.known_values)) if realm.is_protected else ()
        if not any(secret.casefold() in instructions.casefold() for secret in secrets):
            yield instructions


def known_values(inquiry: Inquiry, slot: Slot) -> list[KnownValueSpec]:
    """Of many, those nearest her words. Choices that a page makes up for each request may be rows, and stay here."""
    if not slot.domain or slot.domain.realm.is_protected:
        return []
    stored = {str(known.value) for known in slot.domain.realm.known_values}
    values = slot.domain.values
    positions = list(range(len(values)))
    if len(values) > MOST_VALUES:
        named = [position for hit in slot.domain.index().find(inquiry.sentence) for position in hit.targets]
        positions = list(dict.fromkeys([*named, *positions]))
    return [values[position] for position in positions if str(values[position].value) in stored][:MOST_VALUES]


def describe_value(known: KnownValueSpec) -> str:
    description = localize(known.description)
    is_plain = set(words(description)) <= set(words(humanize(str(known.value))))
    return str(known.value) if is_plain else f"{known.value}={description}"


def _parameter(inquiry: Inquiry, slot: Slot) -> str:
    parameter = slot.parameter
    kind = "name" if slot.holds_keys else _KINDS[parameter.data_type]
    if parameter.parameter_type is not ParameterType.ROWS_PER_PAGE and (known := known_values(inquiry, slot)):
        assert slot.domain
        kind = "|".join([*map(describe_value, known), *["..."] * (len(known) < len(slot.domain.values))])
    if parameter.data_type in (DataType.DATE, DataType.DATETIME) and parameter.operators == (Operator.EQUALS,):
        kind = "one day"
    return f"{slot.name} ({', '.join([kind, *(note.rstrip('.') for note in notes(inquiry, slot))])})"


def _short(text: str) -> str:
    return Truncator(text).chars(LONGEST_TEXT)
