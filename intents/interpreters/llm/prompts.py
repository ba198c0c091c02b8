"""What a model is asked to do, and which of her pages it is offered."""

from collections.abc import Sequence

from intents.enums import Operator
from intents.index.encoders import available_encoder
from intents.index.ranking import rank
from intents.interpreters.llm import descriptions, records
from intents.interpreters.llm.embeddings import bounded
from intents.interpreters.llm.messages import Json, message
from intents.interpreters.llm.proposals import ACTION, ME, NONE, RECORD, Goal
from intents.metadata.specs import ResolverSpec
from intents.pipeline.inquiry import Inquiry
from intents.pipeline.readings import Interpretation
from security.specs import ActivityType

MOST_NEIGHBOURS = 3
"""How many kinds of record are added because the likeliest one has relations to them."""

PARAMETER_RULES = f"""\
Fill only what the user stated. A parameter has a name, an operator, its values, and the user's words.
Operators: {", ".join(Operator.values)}. Several values with equals are alternatives.
Copy names, text and periods such as "last month" as the user wrote them. "{ME}" is the user. Never make up an id.
Put in "unused" the user's words that ask for something which nothing here can express.
For a page with Fields:
- goal is {", ".join(Goal)}. Use answer for a number, a fact or a table.
- Parameters are conditions. "{RECORD}" is the record's name; "a.b" follows a relation; or_previous joins two by OR.
- show, group and order ("-" descends) take fields, count(), distinct(f), sum(f), sum(f*g), avg(f), min(f), max(f), \
and day(f), week(f), month(f), quarter(f), year(f). Measure the page that has f, and group by its relations.
- A condition's name may be count(relation) or sum(relation.f), and its value avg(f) or field(f).
- The operators set, add and remove change a field. "{ACTION}" names an action. refines keeps the user's filters."""

TASK = f"""\
Choose the page of a web application that the user's message asks for, or "{NONE}" if none does. Answer in JSON:
{{"page": "", "goal": "list", "parameters": [{{"name": "", "operator": "equals", "values": [""], "words": "", \
"or_previous": false}}], "show": [], "group": [], "order": [], "limit": 0, "refines": false, "unused": []}}
{PARAMETER_RULES}"""

_OF_A_RECORD = (ActivityType.DISPLAY, ActivityType.UPDATE, ActivityType.DELETE)


def interpreting(inquiry: Inquiry, pages: Sequence[str]) -> list[Json]:
    """What never changes comes first, for servers that cache the start of a prompt."""
    system = "\n\n".join([TASK, describe_pages(inquiry, pages), describe_day(inquiry)])
    return [message("system", system), message("user", inquiry.sentence.text)]


def ranked(inquiry: Inquiry, local: Interpretation) -> list[ResolverSpec]:
    """All of her resolvers, likeliest first. A form is followed by its list, through which a query finds its record."""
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


def pages_among(inquiry: Inquiry, resolvers: Sequence[ResolverSpec]) -> list[str]:
    """The names to choose among. A list stands for its records' own pages too, since a query's goal opens those."""
    entities = inquiry.schema.entities
    listed = {resolver.object_name for resolver in resolvers if resolver.name in entities}
    names = [
        resolver.name
        for resolver in resolvers
        if not (
            resolver.object_name in listed
            and resolver.program == "entity_manager"
            and resolver.operation in _OF_A_RECORD
        )
    ]
    near = records.neighbours(inquiry, first) if (first := next(filter(entities.__contains__, names), "")) else []
    return [*names, *[name for name in dict.fromkeys(near) if name not in names][:MOST_NEIGHBOURS]]


def describe_day(inquiry: Inquiry) -> str:
    return f"Today is {inquiry.context.local_now:%A %Y-%m-%d}."


def describe_pages(inquiry: Inquiry, pages: Sequence[str]) -> str:
    lines, seen = ["Pages, each with its parameters:"], dict[str, str]()
    for name in pages:
        if name in inquiry.schema.entities:
            lines.append(records.describe_entity(inquiry, name, pages))
            continue
        resolver = inquiry.permitted[name]
        lines.append(f"# {name}: {descriptions.summary(resolver)}")
        slots = inquiry.program(resolver).slots.values()
        own = [descriptions.describe_parameter(inquiry, slot) for slot in slots if slot.is_record]
        others = "; ".join(descriptions.describe_parameter(inquiry, slot) for slot in slots if not slot.is_record)
        if others and seen.setdefault(others, resolver.name) != resolver.name:
            others = min(others, f"and those of {seen[others]}", key=len)
        if listed := "; ".join(filter(None, [*own, others])):
            lines.append(listed)
    return "\n".join(lines)
