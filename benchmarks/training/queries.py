"""Fits the weights of the grammar of queries.

A candidate is right when its rows are the expected ones, so no case needs a written parse. Each round reads every case
with the last round's weights, which decide what the beam keeps, and fits new ones to what it found.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from multiprocessing import get_context
from pathlib import Path
from random import Random

from django.utils import translation

from benchmarks.training import cases, judging
from benchmarks.training.cases import Case
from benchmarks.training.fitting import Example, fit
from intents.index.encoders import encoder_for
from intents.interpreters.local import queries
from intents.interpreters.local.annotations import Annotations, dictionary
from intents.interpreters.local.queries.beam import Beam
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.queries.unexplained import never_ignorable
from intents.interpreters.local.ranker import Ranker
from intents.language.cues import language_of
from intents.language.languages import get_language
from intents.metadata.specs import ProfileSpec
from intents.query.tree import Answer, Change, Query
from realms.text.tokens import Sentence

Weights = Mapping[str, Mapping[str, float]]

MOST_CANDIDATES = 48
_ON_A_PAGE = 0.4
SEED = {
    "skip content": -2.0,
    "skip what must be explained": -2.0,
    **{
        f"skip={tag}": -1.5
        for tag in ["negation", "or", "count", "average", "sum", "extreme", "sort", "delete", "update", "money"]
    },
    **{f"{sort}:{form}": 0.5 for sort in ("noun", "field", "value") for form in ("EXACT", "INFLECTED")},
    **{
        f"{sort}|outdone by {other}": -1.0
        for sort in ("noun", "field", "value")
        for other in ("noun", "field", "value")
    },
    **{f"{sort}|inside {other}": -1.0 for sort in ("noun", "field", "value") for other in ("noun", "field", "value")},
    **{f"{sort}|on a cue|sure={sure}": -1.0 for sort in ("noun", "field", "value") for sure in (True, False)},
    **{
        f"field|entity={shape}|{said}": -1.0
        for shape in ["o", "m", "oo", "om", "mo", "mm", "?"]
        for said in (True, False)
    },
    **dict.fromkeys(
        ("restated", "filled", "both", "none", "but", "labelled text", "unknown name", "part of a value"), -1.0
    ),
    **dict.fromkeys(("measure: bare sum", "bound on rows", "bound: bare sum", "who", "asked"), -1.0),
}
"""Only for the first round: prefer the parses that explain the most by the best spelling."""


@dataclass(frozen=True)
class Read:
    """A case's candidates, judged."""

    example: Example
    parses: Example
    """Those that make no query included, so that the beam learns to avoid them."""
    is_right: list[bool]
    is_clean: list[bool]
    """Whether it would be given without a warning, if the ranker were sure of it."""
    is_harmless: list[bool]
    is_change: list[bool]
    expects: str
    kind: str
    text: str


def weight(name: str) -> float:
    """Spider is large, and its people wrote to describe SQL. Chinook alone has real rows. A trap stands for many."""
    return {"spider": 0.5, "chinook": 4.0}.get(name.partition(".")[0], 2.0 if ".traps" in name else 1.0)


def link(case: Case) -> Linked:
    encoder, sentence = encoder_for(ProfileSpec()), Sentence(case.text)
    language = language_of(sentence, get_language(case.language))
    notes = Annotations(sentence, language, case.now, dictionary(language, encoder))
    model, key = case.record or ("", None)
    records = [(name, key) for name, entity in case.schema.entities.items() if entity.model == model]
    return Linked(notes, case.schema, encoder.encode_word, case.previous, records)


def read(case: Case, group: str, weights: Weights) -> Read:
    """The best candidates and parses, and the best right ones among the others."""
    with translation.override(case.language):
        linked, ranker = link(case), Ranker(weights["queries"])
        beam = Beam(linked, Ranker(weights["phrases"]), queries.WIDTH)
        parses = beam.search(queries.propose(linked))
        found = sorted(
            (one for parse in parses for one in queries.compose(beam, parse, ranker)), key=lambda one: -one.score
        )
        judged, left_out = cache(partial(judging.is_right, case)), cache(partial(never_ignorable, linked))

        def is_clean(one: queries.Candidate) -> bool:
            return not left_out(one.parse) and not any(phrase.problem for phrase in one.parse.phrases)

        def names_nobody(one: queries.Candidate) -> bool:
            """To be told that no record has the name is right where nothing may be found."""
            is_unknown = any(phrase.kind in ("unknown name", "unknown key") for phrase in one.parse.phrases)
            is_whole = linked.content <= one.parse.covered and not any(p.is_guess for p in one.parse.phrases)
            return is_unknown and is_whole and isinstance(case.expected, cases.Nothing | cases.Unchanged)

        right = [
            one for one in found[: 5 * MOST_CANDIDATES] if is_clean(one) and (judged(one.query) or names_nobody(one))
        ]
        # The scorer lets spare columns pass, which must not be learned.
        fewest = min((_size(case, one.query) for one in right), default=0)
        wanted = [one for one in right if _size(case, one.query) == fewest]
        kept = list(dict.fromkeys([*found[:MOST_CANDIDATES], *wanted[:4]]))
        numbers: dict[Query, int] = {}
        same = [numbers.setdefault(one.query, len(numbers)) for one in kept]
        leading = {id(one.parse) for one in wanted}
        parses = parses if wanted else []
        group = group or case.user
        return Read(
            Example.of([_counted(one.features) for one in kept], [one in wanted for one in kept], group, same=same),
            Example.of([_counted(beam.features(one)) for one in parses], [id(one) in leading for one in parses], group),
            [one in right for one in kept],
            [is_clean(one) and not judging.would_ask(case, one.query) for one in kept],
            [judging.is_harmless(case, one.query) for one in kept],
            [isinstance(one.query.purpose, Change) for one in kept],
            type(case.expected).__name__,
            case.kind,
            case.text,
        )


def _size(case: Case, query: Query) -> int:
    if isinstance(case.expected, cases.ListPage):
        return len(query.columns) + (query.limit == 1)
    return max(len(query.columns), 1) + bool(query.limit and query.purpose == Answer() and not query.order)


def _counted(features: Iterable[str]) -> Counter[str]:
    return Counter(map(sys.intern, features))


def _read_file(weights: Weights, every: int, path: Path) -> list[Read]:
    host = path.name.partition(".")[0]
    some = cases.load(path)[::every]
    return [read(case, "", weights) if host == "spider" else read(_on_any_page(case), host, weights) for case in some]


def _on_any_page(case: Case) -> Case:
    """A user is mostly on some list, and what she types is mostly not about it. Few cases are written that way."""
    random = Random(case.text)
    if case.on or random.random() > _ON_A_PAGE or isinstance(case.expected, cases.Nothing | cases.Ask):
        return case
    with translation.override(case.language):
        linked = link(case)
    lists = [name for name in linked.graph.depths if not case.schema.entities[name].parent]
    is_whole_request = any(noun.is_plain and noun.is_whole for noun in linked.nouns)
    return replace(case, previous=Query(random.choice(lists))) if lists and is_whole_request else case


def read_files(paths: Sequence[Path], weights: Weights, every: int = 1) -> dict[str, list[Read]]:
    with get_context("fork").Pool(2) as pool:
        reads = pool.map(partial(_read_file, weights, every), paths, chunksize=1)
    return {path.stem: some for path, some in zip(paths, reads, strict=True)}


def fit_all(reads: Mapping[str, Sequence[Read]]) -> Weights:
    def weighted(part: str) -> list[Example]:
        return [replace(getattr(one, part), weight=weight(name)) for name, some in reads.items() for one in some]

    return {
        "phrases": fit(weighted("parses"), epochs=6, fewest_groups=3),
        "queries": fit(weighted("example"), penalty=0.5, rate=0.08),
    }
