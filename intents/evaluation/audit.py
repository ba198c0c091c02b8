"""Makes cases from the metadata, to find resolvers that cannot be reached or cannot be told apart."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from intents.evaluation.cases import Case
from intents.evaluation.trials import Trial, is_language, run_cases
from intents.index.status import stale_resolvers
from intents.metadata.catalog import current_catalog
from intents.metadata.specs import ResolverSpec
from intents.pipeline.readings import Verdict
from intents.pipeline.record_pages import resolver_of
from intents.programs import find_program
from security.caller import Caller
from security.conf import options
from security.specs import ActivityType


@dataclass(frozen=True)
class Unreachable:
    resolver: str
    reason: str


@dataclass(frozen=True)
class Confusion:
    """One of a resolver's own phrases leads to another, or to a question between the two."""

    resolver: str
    rival: str
    text: str


@dataclass(frozen=True)
class Audit:
    resolvers: int
    sentences: int
    unreachable: list[Unreachable]
    confusions: list[Confusion]


def audit(caller: Caller, *, language: str | None = None) -> Audit:
    """Type each page's title and examples as the caller, in every language that they have or in just one."""
    catalog, stale = current_catalog(), stale_resolvers()
    permitted = catalog.permitted(caller)
    pages = sorted(name for name, resolver in catalog.resolvers.items() if _is_page(resolver))
    cases = [case for name in pages if name in permitted for case in _own_cases(permitted[name], language)]
    trials: dict[str, list[Trial]] = defaultdict(list)
    for trial in run_cases(dict(enumerate(cases, 1)), user=caller.user):
        trials[trial.case.resolver[0]].append(trial)

    unreachable, confusions = [], dict[frozenset[str], Confusion]()
    for name in pages:
        if name not in permitted:
            unreachable.append(Unreachable(name, f"{caller.user} may not open it; check its security and its program"))
        elif not any(name in _offered(trial) for trial in trials[name]):
            advice = "run reindex_resolvers" if name in stale else "reword them, or add examples"
            unreachable.append(Unreachable(name, f"neither its title nor its examples lead to it; {advice}"))
        for trial in trials[name]:
            for rival in _offered(trial):
                if rival != name:
                    confusions.setdefault(frozenset([name, rival]), Confusion(name, rival, trial.case.text))
    return Audit(len(pages), len(cases), unreachable, list(confusions.values()))


def _is_page(resolver: ResolverSpec) -> bool:
    program = find_program(resolver.program)
    return program is None or program.opens_page


def _own_cases(resolver: ResolverSpec, language: str | None) -> Iterator[Case]:
    for text in (resolver.title, *resolver.examples):
        by_language: dict[Any, str] = text if isinstance(text, dict) else {language: text}
        for code, phrase in ({language: by_language[language]} if language in by_language else by_language).items():
            if phrase.strip():
                known = code if code and is_language(code) else None
                yield Case(text=phrase[: options().max_sentence_length], resolver=(resolver.name,), language=known)


def _offered(trial: Trial) -> list[str]:
    """The resolver that was chosen, or those that she was asked to choose among.

    "View <model>" names no record, so it rightly opens the list, which then stands for the record's page.
    """
    inquiry, interpretation = trial.resolution.inquiry, trial.resolution.interpretation
    wanted = inquiry.permitted[trial.case.resolver[0]]
    count = {Verdict.NOTHING: 0, Verdict.SURE: 1, Verdict.UNSURE: interpretation.rivals}[interpretation.verdict]
    offered = filter(None, (resolver_of(inquiry, reading) for reading in interpretation.readings[:count]))
    return [wanted.name if _is_list_of(resolver, wanted) else resolver.name for resolver in offered]


def _is_list_of(resolver: ResolverSpec, page: ResolverSpec) -> bool:
    operations = (resolver.operation, page.operation)
    return resolver.object_name == page.object_name and operations == (ActivityType.LIST, ActivityType.DISPLAY)
