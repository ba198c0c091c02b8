"""What measures the ranker is kept from what fits it. A failure names lines, since nobody may read their sentences."""

import json
from collections import defaultdict

from benchmarks.bench import HERE
from benchmarks.training.arguments.sources import HELD_OUT, all_sources
from realms.text.tokens import words

FILES = sorted(HERE.rglob("*.jsonl"))
HELD_OUT_FILES = [path for path in FILES if path.parent.name in HELD_OUT or path.stem == "held-out"]


def places(paths):
    """Where each sentence stands, whatever its case, accents and punctuation."""
    found = defaultdict(list)
    for path in paths:
        for number, line in enumerate(path.read_bytes().splitlines(), 1):
            found[tuple(words(json.loads(line)["text"]))].append(f"{path.relative_to(HERE)}:{number}")
    return found


def shared(some, others):
    ours, theirs = places(some), places(others)
    return sorted((ours[sentence], theirs[sentence]) for sentence in ours.keys() & theirs.keys())


def test_no_held_out_sentence_is_also_trained_on():
    assert {path.parent.name for path in HELD_OUT_FILES} == {*HELD_OUT, "school"}
    trained = [path for path in FILES if path not in HELD_OUT_FILES]
    found = shared(HELD_OUT_FILES, trained)
    assert found == []


def test_no_held_out_host_is_a_source_of_training(tmp_path):
    names = {source.name for source in all_sources(tmp_path)}
    assert "clinic" in names
    assert names.isdisjoint(HELD_OUT)
