"""The `openai` provider of search profiles: embeddings from an OpenAI-compatible endpoint."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from time import perf_counter

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from intents.index.encoders import PROVIDERS, Encoder, Vectors, available_encoder
from intents.interpreters.llm.client import Breaker, Endpoint, ModelError, server_at
from intents.metadata.specs import ProfileSpec
from intents.models import Phrase
from intents.pipeline.inquiry import Inquiry
from security.conf import options
from security.errors import Code, UsherError, logger

PROVIDER = "openai"
BATCH_SIZE = 32
"""The lowest limit among common servers."""
PREVIEW_TIMEOUT = 0.75
_MOST_DIMENSIONS = 16_000  # pgvector's


class _Embedding(BaseModel):
    index: int = 0
    embedding: list[float] = Field(min_length=1, max_length=_MOST_DIMENSIONS)


class _Embeddings(BaseModel):
    data: list[_Embedding]


@dataclass
class Wait:
    inquiry: Inquiry
    has_failed: bool = False


_wait: ContextVar[Wait | None] = ContextVar("usher_embedding_wait", default=None)


@contextmanager
def bounded(inquiry: Inquiry) -> Iterator[Wait]:
    """In this block an embedding counts against the inquiry's time, and one that fails resembles no phrase."""
    token = _wait.set(wait := Wait(inquiry, has_failed=available_encoder(inquiry.catalog.profile) is None))
    try:
        yield wait
    finally:
        _wait.reset(token)


class Remote(Encoder):
    is_local = False

    def __init__(self, model: str) -> None:
        super().__init__(model)
        # A server that is too slow for previews may do for the rest.
        self._preview_breaker = Breaker()

    def embed(self, texts: Sequence[str]) -> Vectors:
        vectors: list[Vectors] = []
        dimensions = self._indexed_dimensions()
        try:
            for start in range(0, len(texts), BATCH_SIZE):
                endpoint, seconds = _endpoint()
                vectors.append(self._fetch(endpoint, seconds, texts[start : start + BATCH_SIZE], dimensions))
                dimensions = vectors[0].shape[1]
        except ModelError as error:
            message = f"The embedding model {self.model!r} failed: {error}. Run `manage.py check_language_model`."
            raise UsherError(Code.NOT_READY, message) from error
        return np.concatenate(vectors)

    def encode_one(self, text: str) -> Vectors:
        if not (wait := _wait.get()):
            return super().encode_one(text)
        dimensions = self._indexed_dimensions()
        # A sentence is read several times over, but sent once.
        fetch = partial(self._for_inquiry, wait.inquiry, text, dimensions)
        vector = wait.inquiry.caller.remember((self, text), fetch)
        wait.has_failed |= vector is None
        return np.zeros(dimensions or 1, np.float32) if vector is None else vector

    def _for_inquiry(self, inquiry: Inquiry, text: str, dimensions: int | None) -> Vectors | None:
        breaker = self._preview_breaker if inquiry.is_preview else None
        try:
            endpoint, seconds = _endpoint()
            start, seconds = perf_counter(), seconds - inquiry.usage.milliseconds / 1000
            try:
                seconds = min(seconds, PREVIEW_TIMEOUT) if breaker else seconds
                (vector,) = self._fetch(endpoint, seconds, [text], dimensions, breaker)
            finally:
                inquiry.usage.milliseconds += (perf_counter() - start) * 1000
        except ModelError as error:
            logger.warning("The embedding model %r failed: %s. Run check_language_model.", self.model, error)
            return None
        return vector / np.linalg.norm(vector)

    def _fetch(
        self,
        endpoint: Endpoint,
        seconds: float,
        texts: Sequence[str],
        dimensions: int | None,
        breaker: Breaker | None = None,
    ) -> Vectors:
        # The SDK's default is base64, which some servers refuse, as some do `dimensions`.
        body = endpoint.post(seconds, breaker, model=self.model, input=list(texts), encoding_format="float")
        try:
            items = sorted(_Embeddings.model_validate_json(body).data, key=lambda item: item.index)
        except ValidationError:
            raise ModelError("the answer holds no embeddings") from None
        sizes = {len(item.embedding) for item in items}
        if len(items) != len(texts) or len(sizes) != 1:
            raise ModelError("the answer does not have one vector of one size for each text")
        if dimensions and sizes != {dimensions}:
            raise ModelError(f"its vectors had {dimensions} dimensions, and now have {sizes.pop()}")
        with np.errstate(over="ignore"):
            vectors = np.array([item.embedding for item in items], np.float32)
            lengths = np.linalg.norm(vectors, axis=1)
        if not (np.isfinite(lengths).all() and lengths.all()):
            raise ModelError("a vector is zero or not finite")
        return vectors

    def _indexed_dimensions(self) -> int | None:
        phrases = Phrase.objects.filter(encoder=ProfileSpec(provider=PROVIDER, model=self.model).encoder)
        vector = phrases.values_list("embedding", flat=True).first()
        return None if vector is None else len(vector)


def _endpoint() -> tuple[Endpoint, float]:
    """The endpoint, and the seconds that it is given. One server's key never goes to another."""
    if not (settings := options().language_model):
        raise ModelError("USHER['LANGUAGE_MODEL'] names no server")
    if settings.embeddings_base_url:
        return server_at(settings.embeddings_base_url, settings.embeddings_api_key).embeddings, settings.timeout
    return server_at(settings.base_url, settings.embeddings_api_key or settings.api_key).embeddings, settings.timeout


PROVIDERS[PROVIDER] = Remote
