"""Drops the links that a nearer one shadows. In a large admin, many tables have a status and a description."""

from collections.abc import Collection, Sequence

from intents.interpreters.local.queries.links import Link
from intents.query.schema import Kind


def unshadowed_nouns(nouns: Sequence[Link]) -> list[Link]:
    """Where there are files, "files" are no file versions."""
    whole = [noun for noun in nouns if noun.is_whole and noun.is_plain]
    return [noun for noun in nouns if noun.is_whole or not any(_covers(other, noun) for other in whole)]


def unshadowed(
    nouns: Sequence[Link],
    fields: Sequence[Link],
    values: Sequence[Link],
    own: Sequence[Link],
    spoken: Collection[str],
) -> tuple[list[Link], list[Link]]:
    """The `own` links of what the sentence names hide their namesakes in entities that are not `spoken` of."""
    whole = [link for link in values if link.is_plain and link.is_whole]

    def is_kept(link: Link) -> bool:
        is_a_noun = any(noun.is_plain and _covers(noun, link) for noun in nouns)
        if link.entity in spoken:
            return not (is_a_noun and link.values and not link.is_whole)
        if is_a_noun and not (link.field and link.field.target):
            return False
        is_partial = link.values and not link.is_whole and any(_covers(one, link) for one in whole)
        return not (is_partial or any(_shadows(one, link) for one in own))

    # Every record has a name, whatever its column is called.
    fields = [link for link in fields if link.entity in spoken or not (nouns and link.name == "name")]
    fields = [link for link in fields if is_kept(link) and not any(_is_fuller(one, link) for one in fields)]
    labelled = {(link.entity, link.field) for link in fields}
    return fields, [
        link
        for link in values
        if (link.field is None and link.is_whole) or (link.entity, link.field) in labelled or is_kept(link)
    ]


def _shadows(one: Link, other: Link) -> bool:
    """A value hides a flag, but no other field. An opposite says less than a value's own word."""
    is_as_good = one.evidence == other.evidence or (one.is_plain and one.is_whole)
    is_alike = not one.values or other.values or (other.field and other.field.kind is Kind.BOOLEAN)
    return is_as_good and bool(is_alike) and one.is_denied <= other.is_denied and _covers(one, other)


def _is_fuller(one: Link, other: Link) -> bool:
    """ "Stock" is the number in stock, and not the low stock threshold."""
    is_full = one.is_plain and one.evidence.endswith(("whole", "own", "core"))
    return is_full and other.evidence.endswith("part+") and one.entity == other.entity and _covers(one, other)


def _covers(one: Link, other: Link) -> bool:
    return one.span.join(other.span) == one.span
