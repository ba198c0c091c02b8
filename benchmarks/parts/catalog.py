"""Ten times the catalog: 1,500 resolvers and 15,000 phrases, against 150 and 1,500."""

import json
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.bench import Bench, prepare
from benchmarks.servers import SETTINGS, Environment, Server, manage, serving, tokens
from benchmarks.tables import Table, ratio, share

SIZES = (150, 1500)
ROUNDS = 2
_KINDS = """annual regional overdue pending archived customer supplier travel payroll export safety training marketing
    rental online"""
_THINGS = "invoices contracts shipments budgets claims permits audits tickets refunds quotes"
_VIEWS = "dashboard history forecast calendar map settings approvals comments summary ranking"
_PHRASES = [
    "{kind} {thing} {view}",
    "The {view} of all {kind} {thing}.",
    "Show me the {view} for {kind} {thing}",
    "Where is the {kind} {thing} {view}?",
    "I need the {view} about our {kind} {thing}",
    "Open {view} of {kind} {thing}",
    "Take me to the {thing} {view}, {kind} ones",
    "Can I see the {kind} {thing} in the {view}?",
    "Go to {kind} {thing} and their {view}",
    "{view} page for the {kind} {thing}",
]
_SENTENCE = "bring up the {view} of {kind} {thing} since March"


def topics(count: int) -> list[dict[str, str]]:
    """The smaller catalog is part of the larger."""
    every = list(product(_KINDS.split(), _THINGS.split(), _VIEWS.split()))
    Random(0).shuffle(every)
    return [{"kind": kind, "thing": thing, "view": view} for kind, thing, view in every[:count]]


def _resolver(topic: dict[str, str]) -> dict[str, object]:
    """Each has an activity of its own, so that none shares its permission check with another."""
    title, description, *examples = (phrase.format(**topic) for phrase in _PHRASES)
    since = {"name": "date", "parameter_type": "filter", "data_type": "date", "operators": ["greater_or_equal"]}
    return {
        "name": _name(topic),
        "title": title,
        "description": description,
        "examples": examples,
        "program": "url",
        "object_name": "/{kind}/{thing}/{view}/".format(**topic),
        "security": {"entity_name": "Pages", "activity_name": _name(topic)},
        "parameters": [since],
    }


def _name(topic: dict[str, str]) -> str:
    return ".".join(topic.values())


def set_up(env: Environment, size: int) -> None:
    manage(env, "migrate")
    with TemporaryDirectory() as folder:
        manifest = Path(folder, "manifest.json")
        manifest.write_text(json.dumps({"version": 1, "resolvers": list(map(_resolver, topics(size)))}))
        manage(env, "load_intent_metadata", manifest)
    manage(env, "reindex_resolvers")
    prepare("-m", "benchmarks.probes.reader", "reader", env=env)


def compare(envs: Sequence[Environment], servers: Sequence[Server]) -> Table:
    """Each sentence goes to one size and then to the other, so that the machine's load falls on both alike."""
    keys = [tokens(env, "reader")[0] for env in envs]
    times: list[list[float]] = [[] for _server in servers]
    right = [0 for _server in servers]
    for topic in topics(SIZES[0]) * ROUNDS:
        for side, server in enumerate(servers):
            milliseconds, answer = server.timed(keys[side], _SENTENCE.format(**topic))
            times[side].append(milliseconds)
            right[side] += bool(answer["intent"] and answer["intent"]["name"] == _name(topic))
    table = Table(
        "Large catalogs", ["Resolvers", "Phrases", "Ranked first", "p50 ms", "p95 ms", "p50 ratio", "Worker MB"]
    )
    for size, server, some, first in zip(SIZES, servers, times, right, strict=True):
        figures = median(some), quantiles(some, n=20)[-1], ratio(median(some), median(times[0])), server.megabytes()
        table.add(size, size * len(_PHRASES), share(first, len(some)), *figures)
    return table


def run(bench: Bench) -> Iterator[Table]:
    with ExitStack() as stack:
        envs = [SETTINGS | stack.enter_context(bench.database()) | {"USHER_SCHOOL": "false"} for _size in SIZES]
        for env, size in zip(envs, SIZES, strict=True):
            set_up(env, size)
        yield compare(envs, [stack.enter_context(serving(env)) for env in envs])
