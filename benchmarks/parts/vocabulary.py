"""Ten terms for a host: how many of its misses do they mend, and do they break anything?"""

import os
from collections.abc import Iterator

from benchmarks.bench import ROOT, Bench, BenchError, measure, prepare
from benchmarks.tables import Table, share


def run(bench: Bench) -> Iterator[Table]:
    scorer = bench.scorer("hosts")
    table = Table("Vocabulary", ["Host", "Cases", "Misses", "Mended", "Broken", "Wrong before", "Wrong after"])
    for host in (host for host in bench.hosts() if (host / "terms.yaml").is_file()):
        scoring = (scorer, host, "--cases", host / "workday.jsonl", "--json")
        with bench.database() as env:
            before = measure(*scoring, "--setup", env=env)
            loading = {**env, "DJANGO_SETTINGS_MODULE": "settings", "PYTHONPATH": f"{host}{os.pathsep}{ROOT}"}
            prepare("-m", "django", "load_intent_metadata", host / "terms.yaml", env=loading)
            after = measure(*scoring, env=env)
        if after["leak"]:
            raise BenchError(f"{after['leak']} answers leaked on {host.name}; run the scorer with --failures")
        outcomes = ([result["outcome"] == "right" for result in got["results"]] for got in (before, after))
        pairs, misses = list(zip(*outcomes, strict=True)), before["cases"] - before["right"]
        mended, broken = pairs.count((False, True)), pairs.count((True, False))
        table.add(host.name, len(pairs), misses, share(mended, misses or 1), broken, before["wrong"], after["wrong"])
    yield table
