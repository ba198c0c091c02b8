"""Ranks the permitted resolvers: an exact search for the nearest phrases, then a regression on just those."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np
from django.db import connections, router

from intents.index.encoders import Vectors
from intents.models import Phrase
from realms.text.tokens import words

NEIGHBOURS = 64
_RIDGE = 0.3
_MEANING, _SPELLING = 0.8, 0.2
_BUCKETS = 1024

# The vectors are read after the limit, and in their binary form: as text they cost more than the search.
# IS TRUE makes the names a hash table, where the planner would otherwise weigh or look up each one.
_NEAREST = """
    SELECT resolver, text, vector_send(embedding) FROM (
        SELECT resolver, text, embedding FROM usher_intents_phrase
        WHERE encoder = %s AND (resolver IN (SELECT string_to_table(%s, E'\\n'))) IS TRUE
        ORDER BY embedding <#> %s::vector, id LIMIT %s
    ) AS nearest
"""


@dataclass(frozen=True)
class Rank:
    fit: float
    """The regression's estimate that the sentence means this resolver."""
    similarity: float
    """The cosine of its nearest phrase."""
    phrase: str


def rank(text: str, vector: Vectors, encoder: str, permitted: Collection[str]) -> dict[str, Rank]:
    """The resolvers that have a phrase among the nearest, best first."""
    literal = "[" + ",".join(map("{:.5f}".format, vector.tolist())) + "]"
    with connections[router.db_for_read(Phrase)].cursor() as cursor:
        cursor.execute(_NEAREST, [encoder, "\n".join(permitted), literal, NEIGHBOURS])
        rows = cursor.fetchall()
    if not rows:
        return {}
    meanings = np.array([vector, *(np.frombuffer(row[2], ">f4", offset=4) for row in rows)], dtype=np.float32)
    spellings = np.array([_ngrams.__wrapped__(text), *(_ngrams(row[1]) for row in rows)])
    cosines = _products(meanings)
    kernel = np.square(np.maximum(_MEANING * cosines + _SPELLING * _products(spellings), 0))
    weights = np.linalg.solve(kernel[1:, 1:] + _RIDGE * np.eye(len(rows)), kernel[0, 1:])

    ranks: dict[str, Rank] = {}
    for (name, phrase, _vector), weight, cosine in zip(rows, weights.tolist(), cosines[0, 1:].tolist(), strict=True):
        so_far = ranks.get(name, Rank(0, cosine, phrase))
        ranks[name] = Rank(so_far.fit + weight, so_far.similarity, so_far.phrase)
    return dict(sorted(ranks.items(), key=lambda item: -item[1].fit))


def _products(vectors: Vectors) -> Vectors:
    """Every pair's dot product. A matrix product would wake BLAS's threads, which cost far more than they save."""
    return np.vecdot(vectors[:, None], vectors[None])


@lru_cache(maxsize=4096)
def _ngrams(text: str) -> Vectors:
    """A unit vector of the hashed three- to five-letter pieces of the text's words."""
    padded = [f" {word} ".encode() for word in words.__wrapped__(text)]
    pieces = [
        crc32(word[at : at + size]) for word in padded for size in (3, 4, 5) for at in range(len(word) - size + 1)
    ]
    hashes = np.array(pieces, dtype=np.int64)
    # Signed, so that collisions cancel out instead of making long texts look alike.
    vector = np.bincount(hashes % _BUCKETS, np.where(hashes & _BUCKETS, 1.0, -1.0), _BUCKETS).astype(np.float32)
    return vector / max(float(np.linalg.norm(vector)), 1.0)
