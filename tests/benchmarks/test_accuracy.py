"""The accuracy gate: the school's cases, from the sentence to the page or the answer.

The ranker is fitted on these cases, so the figures catch a regression and say nothing of an unseen admin.
"""

import json
from collections import defaultdict
from datetime import datetime
from types import SimpleNamespace

import pytest

from benchmarks.bench import HERE
from benchmarks.training import cases, tables
from benchmarks.training.expectations import Expectations
from intents.evaluation.cases import read_cases
from intents.evaluation.trials import Outcome, run_cases
from intents.resolution import Status
from tests.intents.sentences.asking import ask, opened
from tests.shop.asking import caller, everything_in

SCHOOL = HERE / "school"
NOW = datetime.fromisoformat(json.loads((SCHOOL / "host.json").read_bytes())["now"])


@pytest.fixture(scope="module")
def _school_of_module(school_on):
    with school_on(NOW.date()):
        yield


pytestmark = pytest.mark.usefixtures("_school_of_module", "db")


def check_shares(outcomes, least_right, most_wrong):
    """`outcomes` are pairs of a sentence and its outcome."""
    texts = defaultdict(list)
    for text, outcome in outcomes:
        texts[outcome].append(text)
    right, wrong, total = len(texts[Outcome.RIGHT]), len(texts[Outcome.WRONG]), sum(map(len, texts.values()))
    report = f"{right} of {total} right. Wrong: {texts[Outcome.WRONG]}. Declined: {texts[Outcome.DECLINED]}"
    assert right >= least_right * total, report
    assert wrong <= most_wrong * total, report


def test_pages():
    trials = run_cases(read_cases(SCHOOL / "cases.jsonl"))
    check_shares(((trial.case.text, trial.outcome) for trial in trials), least_right=0.88, most_wrong=0.06)


@pytest.mark.parametrize(("name", "language"), [("workday", "en"), ("workday-es", "es")])
def test_a_working_day(name, language):
    lines = map(json.loads, (SCHOOL / f"{name}.jsonl").read_bytes().splitlines())
    check_shares(((line["text"], outcome_of(line, language)) for line in lines), least_right=0.85, most_wrong=0.04)


def outcome_of(line, language):
    answer = ask(line["text"], line["user"], now=NOW, language=language, url=line.get("on", ""))
    shown = everything_in(answer) + repr(answer.result and answer.result.rows(tables.MOST_ROWS))
    assert not [secret for secret in line["expect"].get("secret", ()) if secret in shown], line["text"]
    expected = Expectations(caller(line["user"]).request).resolve(line["expect"])
    if answer.status is not Status.RESOLVED or answer.unresolved:
        return Outcome.RIGHT if expected == cases.Nothing() else Outcome.DECLINED
    if isinstance(expected, cases.Result) and not answer.result:
        return Outcome.DECLINED  # A page states no figure.
    return Outcome.RIGHT if meets(answer, expected) else Outcome.WRONG


def meets(answer, expected):
    if isinstance(expected, cases.Result):
        rows = answer.result.rows(tables.MOST_ROWS)
        columns = [[(cell.value, cell.text) for cell in column] for column in zip(*rows, strict=True)]
        return tables.holds(SimpleNamespace(rows=rows, columns=columns, cells=columns.__getitem__), expected)
    if not (isinstance(expected, cases.ListPage) and answer.url.startswith("/admin/")):
        return False
    if not (shown := opened(answer).get("cl")):
        return False
    keys = list(shown.queryset.values_list("pk", flat=True))
    ranks = [expected.ranks[key] for key in keys if key in expected.ranks]
    return (shown.opts.label_lower, set(keys), ranks) == (expected.model, expected.keys, sorted(ranks))
