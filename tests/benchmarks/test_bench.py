import json

import pytest

from benchmarks.bench import Bench, BenchError, NeedsDataError, measure
from benchmarks.tables import Table, share


def test_a_table_is_markdown():
    table = Table("Title", ["A", "B", "C"])
    table.add(share(1, 3), 2.04, None)
    assert table.markdown() == "## Title\n\n| A | B | C |\n| --- | --- | --- |\n| 1 (33.3%) | 2.0 |  |"


def test_a_program_that_prints_no_figures_fails_with_its_own_message():
    assert measure("-c", "print('noise'); print('[1]'); exit(1)") == [1]
    with pytest.raises(BenchError, match="ZeroDivisionError"):
        measure("-c", "1 / 0")


def test_hosts_are_picked_by_name_and_suites_need_the_data_folder():
    assert [host.name for host in Bench("", only=("clinic",)).hosts()] == ["clinic"]
    with pytest.raises(NeedsDataError):
        Bench("").suites()


def test_no_host_repeats_a_case():
    for host in Bench("").hosts():
        cases = [json.loads(line) for path in host.glob("*.jsonl") for line in path.read_bytes().splitlines()]
        different, total = len({(case["user"], case["text"], case.get("on")) for case in cases}), len(cases)
        assert different == total > 0, host.name
