"""Spanish sentences for the demo school, through evaluate_intents."""

from collections.abc import Iterator

from benchmarks.bench import HERE, Bench, measure, prepare
from benchmarks.tables import Table, share

SETUP = [
    ["migrate"],
    ["shell", "--command", "from demo.seed import seed; seed()"],
    ["generate_intent_metadata", "--all"],
    ["reindex_resolvers"],
]


def run(bench: Bench) -> Iterator[Table]:
    table = Table("The school in Spanish", ["Cases", "Count", "Right", "Declined", "Wrong", "`top1`", "Parameter F1"])
    with bench.database() as database:
        env = {**database, "DJANGO_SETTINGS_MODULE": "tests.settings"}
        for command in SETUP:
            prepare("-m", "django", *command, env=env)
        for cases in (HERE / "school" / name for name in ("cases.jsonl", "held-out.jsonl")):
            got = measure("-m", "django", "evaluate_intents", cases, "--json", env=env)["scores"]
            shares = (share(got[outcome], got["cases"]) for outcome in ("right", "declined", "wrong"))
            table.add(cases.stem, got["cases"], *shares, got["top1"], got["parameter_f1"])
    yield table
