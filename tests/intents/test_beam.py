"""The beam of the grammar of queries, on sentences with more parses than it keeps."""

from itertools import combinations

import pytest

from intents.interpreters.local import queries
from intents.interpreters.local.annotations import Annotations, dictionary
from intents.interpreters.local.queries.beam import Beam
from intents.interpreters.local.queries.linked import Linked
from intents.interpreters.local.ranker import fitted
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from tests.shop.asking import caller

SENTENCES = [
    "unpaid enrollments of students from Chicago with a grade above 90",
    "average fee and total credits of advanced science courses by teacher",
    "first name and city of the seniors whose advisor is in the arts department",
    "top 5 teachers by number of online courses with more than 3 credits",
]


def test_a_narrow_beam_keeps_the_best_parse_of_a_wide_one(indexed_school):
    ranker, lost_by_greed = fitted("phrases"), 0
    for text in SENTENCES:
        inquiry = Inquiry.open(caller("admin"), text, Context())
        notes = Annotations(inquiry.sentence, inquiry.language, Context().now, dictionary(inquiry.language, None))
        linked = Linked(notes, inquiry.schema, None, None, [])
        phrases = queries.propose(linked)
        beams = [Beam(linked, ranker, width) for width in (1, queries.WIDTH, 20 * queries.WIDTH)]
        greedy, narrow, wide = (beam.search(phrases) for beam in beams)

        assert len(narrow) <= queries.WIDTH < len(wide), "it had to prune"
        assert narrow[0].score == pytest.approx(wide[0].score), text
        for parse in narrow:
            assert parse.score == pytest.approx(ranker.score(beams[1].features(parse))), "what is fitted is what ranks"
            assert all(one.tokens.isdisjoint(other.tokens) for one, other in combinations(parse.phrases, 2))
        lost_by_greed += not greedy or greedy[0].score < wide[0].score - 0.01
    assert lost_by_greed, "these sentences are too easy to test a search"
