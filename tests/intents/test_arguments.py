"""The grammar of arguments by itself. Its sentences are followed to their pages in `sentences/`."""

from itertools import combinations
from random import Random

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from intents.index.build import reindex
from intents.index.encoders import Encoder
from intents.interpreters.local.annotations import Annotations, dictionary
from intents.interpreters.local.arguments import links, readings
from intents.interpreters.local.arguments.links import Kind, Link, best_parses
from intents.metadata import store
from intents.metadata.specs import ResolverSpec
from intents.pipeline.context import Context
from intents.pipeline.inquiry import Inquiry
from intents.resolution import resolve
from realms.specs import RealmSpec
from security.caller import Caller


@pytest.fixture
def caller(indexed_school):
    return Caller.for_user(User.objects.get(username="admin"))


def test_the_beam_keeps_the_best_parse_though_it_prunes(monkeypatch):
    pruned, prune = [], links._pruned
    monkeypatch.setattr(links, "_pruned", lambda beam, at: pruned.append(at) or prune(beam, at))
    random = Random(0)
    for _sentence in range(5):
        spans = [range(start := random.randrange(12), start + random.randint(1, 3)) for _link in range(13)]
        scores = {Link(Kind.ROW, frozenset(span), f"slot {n}"): random.uniform(0.1, 2) for n, span in enumerate(spans)}
        sets = (some for size in range(len(scores)) for some in combinations(scores, size))
        apart = (some for some in sets if all(a.said.isdisjoint(b.said) for a, b in combinations(some, 2)))
        best = max(sum(map(scores.get, some)) for some in apart)
        assert best_parses(scores, scores.get)[0].score == pytest.approx(best)
    assert pruned


def test_add_forms_need_no_encoder_and_other_sentences_cost_nothing(caller):
    def read(text, encoder):
        inquiry = Inquiry.open(caller, text, Context())
        del inquiry.permitted["school:grade-report"]
        annotations = Annotations(inquiry.sentence, inquiry.language, Context().now, dictionary(inquiry.language, None))
        with CaptureQueriesContext(connection) as statements:
            return readings(inquiry, annotations, encoder), len(statements)

    # The base class raises if it is asked for a vector.
    assert read("courses taught by Richard", Encoder("none")) == ([], 0)
    (best, *_others), _statements = read("enroll Emma Smith in Literature", None)
    assert (best.resolver.name, best.score > 0) == ("school.enrollment.insert", True)
    assert [(m.slot, m.is_inferred) for m in best.mentions] == [("student", False), ("course", True)]
    for text in ["new students", "who added project Apollo?", "add Emma Smith to project Apollo"]:
        assert all(reading.score < 0 for reading in read(text, None)[0]), text


def test_a_url_with_nouns_takes_comparisons_an_order_and_a_page_size(caller):
    for name, values in {"dom:Fabric": ["wool", "linen", "silk"], "dom:Column": ["width", "maker"]}.items():
        store.save_realm(RealmSpec(name=name, known_values=[{"value": value} for value in values]))
    either = ["equals", "not_equals"]
    parameters = [
        {
            "name": "fabric",
            "parameter_type": "filter",
            "realm": "dom:Fabric",
            "is_collection": True,
            "operators": either,
        },
        {"name": "width", "parameter_type": "filter", "data_type": "numeric", "operators": ["less", "empty"]},
        {"name": "order", "parameter_type": "ordered_by", "realm": "dom:Column"},
        {"name": "size", "parameter_type": "rows_per_page", "data_type": "integer"},
    ]
    page = {"title": "Curtain catalogue", "nouns": ["curtain", "curtains"], "program": "url", "object_name": "/c/"}
    store.save_resolver(
        ResolverSpec(name="curtains", security={"access": "authenticated"}, parameters=parameters, **page)
    )
    reindex()
    for text, query in {
        "curtains": "",
        "wool or linen curtains": "?fabric=wool&fabric=linen",
        "curtains that are not silk": "?fabric__not=silk",
        "curtains with a width under 120": "?width__lt=120",
        "curtains with no width": "?width__empty=true",
        "curtains sorted by maker descending, 20 per page": "?order=-maker&size=20",
    }.items():
        answer = resolve(caller.request, text, preview=True)
        assert (answer.url, list(answer.unresolved)) == (f"/c/{query}", []), text
