"""Reads a sentence as a request for one candidate."""

from itertools import islice

from intents.interpreters.rules.candidates import Candidate
from intents.interpreters.rules.claims import Claim, choose
from intents.interpreters.rules.evidence import weigh
from intents.interpreters.rules.finders.ages import find_ages
from intents.interpreters.rules.finders.amounts import find_amounts
from intents.interpreters.rules.finders.described import find_described_texts
from intents.interpreters.rules.finders.flags import find_flags
from intents.interpreters.rules.finders.names import find_names
from intents.interpreters.rules.finders.ordering import find_order, find_page_size
from intents.interpreters.rules.finders.periods import find_passed_days, find_periods, find_years
from intents.interpreters.rules.finders.purpose import find_purpose
from intents.interpreters.rules.finders.references import find_references, unsaid_records
from intents.interpreters.rules.finders.texts import find_texts
from intents.interpreters.rules.leftovers import left_over, unresolved
from intents.interpreters.rules.mentions import mentions, with_unknown_names
from intents.interpreters.rules.modifiers import extend
from intents.interpreters.rules.parses import Parse
from intents.pipeline.readings import Reading

_OF_VALUES = (
    find_names,
    find_amounts,
    find_ages,
    find_periods,
    find_passed_days,
    find_years,
    find_flags,
    find_references,
)
_MOST_CLAIMS = 80
"""From each finder."""


def read(candidate: Candidate) -> tuple[Reading, int]:
    """The reading, and the words that it leaves over."""
    offered = _offered(candidate)
    parse = Parse(candidate, choose(offered, candidate.marks))
    if not (leftover := left_over(parse)):
        parse = Parse(candidate, [*parse.claims, *unsaid_records(parse)])
    evidence = weigh(parse, leftover)
    named = with_unknown_names(parse, leftover)
    reading = Reading(
        candidate.resolver,
        sum(evidence.values()),
        tuple(mentions(named, offered)),
        tuple(unresolved(named, leftover & ~named.claimed)),
        refines=parse.refines,
        is_complete=not leftover and not any(claim.problem for claim in parse.claims),
        evidence=evidence,
    )
    return reading, leftover


def _offered(candidate: Candidate) -> list[Claim]:
    finders = (*_OF_VALUES, find_texts if candidate.operation else find_described_texts)
    values = [claim for find in finders for claim in islice(find(candidate), _MOST_CLAIMS)]
    controls = [claim for find in (find_order, find_page_size) for claim in islice(find(candidate), _MOST_CLAIMS)]
    return [*find_purpose(candidate), *extend(candidate, values), *controls]
