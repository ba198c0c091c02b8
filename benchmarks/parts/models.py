"""An admin of 300 models against one of 30, for a superuser."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from statistics import median

from benchmarks.bench import Bench, BenchError, measure
from benchmarks.servers import SETTINGS, Environment, Server, serving, tokens
from benchmarks.tables import Table, ratio
from benchmarks.wide.names import nouns

SIZES = (30, 300)
SENTENCES = {
    "List": "{noun}s",
    "Conditions": "approved {noun}s over 100 issued in March 2025",
    "Column value": "{noun}s in Lisbon",
    "Record": "edit {noun} Alder {number}x0",
    "Add form": "add a {noun}",
    "Question": "total amount of {noun}s by status",
    "No noun": "open Alder {number}x0",
}
_WIDE = {"DJANGO_SETTINGS_MODULE": "benchmarks.wide.settings", "USHER_SCHOOL": "false"}


def compare(envs: Sequence[Environment], servers: Sequence[Server]) -> Table:
    """Each sentence goes to one size and then to the other, so that the machine's load falls on both alike."""
    keys = [tokens(env, "admin")[0] for env in envs]
    times: dict[str, tuple[list[float], ...]] = defaultdict(lambda: ([], []))
    right: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for number, noun in list(enumerate(nouns(SIZES[0])))[::2]:
        for kind, sentence in SENTENCES.items():
            for side, server in enumerate(servers):
                milliseconds, answer = server.timed(keys[side], sentence.format(noun=noun, number=number))
                for group in (kind, "All"):
                    times[group][side].append(milliseconds)
                    right[group][side] += f"/{noun.replace(' ', '')}/" in (answer["url"] or "")
    if not all(right["All"]):
        raise BenchError("no sentence found its model")
    columns = [f"{figure}, {size}" for figure in ("Right model", "p50 ms") for size in SIZES]
    table = Table("Many models", ["Sentence", "Count", *columns, "Ratio"])
    for group in (*SENTENCES, "All"):
        small, large = map(median, times[group])
        table.add(group, len(times[group][0]), *right[group], small, large, ratio(large, small))
    return table


def run(bench: Bench) -> Iterator[Table]:
    with ExitStack() as stack:
        envs = [
            SETTINGS | _WIDE | stack.enter_context(bench.database()) | {"USHER_BENCH_MODELS": str(n)} for n in SIZES
        ]
        costs = [measure("-m", "benchmarks.probes.wide", env=env) for env in envs]
        servers = [stack.enter_context(serving(env)) for env in envs]
        yield compare(envs, servers)
        table = Table("Generation and memory", ["Models", "SQL statements", "CPU seconds", "Worker MB"])
        for size, cost, server in zip(SIZES, costs, servers, strict=True):
            table.add(size, cost["statements"], cost["cpu"], server.megabytes())
        yield table
