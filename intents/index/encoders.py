"""Turns texts into unit vectors, with the provider and model that a search profile names."""

import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache
from pathlib import Path
from threading import Lock, Thread
from time import monotonic
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from intents.metadata.specs import ProfileSpec
from security.conf import options
from security.errors import Code, UsherError, logger

Vectors = NDArray[np.float32]

RETRY_AFTER = 60.0
"""Seconds between two tries to get a model that failed."""
_DEFAULT_MODEL = ProfileSpec().model

# Both report to their makers by default, and read these when they are first imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")


class Encoder:
    is_local: ClassVar[bool] = True

    def __init__(self, model: str) -> None:
        self.model = model
        self.encode_word: Callable[[str], Vectors] = lru_cache(maxsize=8192)(self.encode_one)
        """For the short texts that come up again and again: nouns, labels and single words."""

    @classmethod
    def without_download(cls, model: str) -> Self:
        return cls(model)

    def embed(self, texts: Sequence[str]) -> Any:
        """One vector for each text, of any length."""
        raise NotImplementedError

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = np.asarray(self.embed(texts), dtype=np.float32)
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), np.float32(1e-9))

    def encode_one(self, text: str) -> Vectors:
        return self.encode([text])[0]

    def knows(self, word: str) -> bool:
        """Whether the model's vocabulary has the word, which is then no typo."""
        return False


class FastEmbed(Encoder):
    """A model that fastembed knows by name, downloaded on first use."""

    def __init__(self, model: str, *, may_download: bool = True) -> None:
        super().__init__(model)
        self._may_download = may_download
        try:
            self._model = self._load()
        except Exception as error:  # The hub, the file system and onnxruntime each fail in their own way.
            logger.debug("The embedding model %r did not load.", model, exc_info=True)
            raise UsherError(
                Code.NOT_READY,
                f"The embedding model {model!r} could not be downloaded or loaded. Check its name and the connection "
                "to huggingface.co, or copy it into USHER['MODEL_CACHE'], or give a search profile a local folder.",
            ) from error

    @classmethod
    def without_download(cls, model: str) -> Self:
        return cls(model, may_download=False)

    def _load(self) -> Any:
        if self.model == _DEFAULT_MODEL:
            _declare(self.model, "onnx/model_quantized.onnx")
        folder = options().model_cache or user_cache_path("usher") / "models"
        return _text_embedding()(self.model, cache_dir=str(folder), threads=1, local_files_only=not self._may_download)

    def embed(self, texts: Sequence[str]) -> Any:
        # A quantized model's output depends on the rest of its batch, and a phrase must match itself.
        return list(self._model.embed(texts, batch_size=1))

    def knows(self, word: str) -> bool:
        return self._model.token_count(word) == self._tokens_of_one_word

    @cached_property
    def _tokens_of_one_word(self) -> int:
        return self._model.token_count("a")


class Folder(FastEmbed):
    """A mean-pooled ONNX model in a local folder, beside its tokenizer's files."""

    def _load(self) -> Any:
        folder = Path(self.model)
        _declare(self.model, str(min(folder.rglob("*.onnx")).relative_to(folder)))
        return _text_embedding()(self.model, specific_model_path=self.model, threads=1)


def _text_embedding() -> Any:
    from fastembed import TextEmbedding  # Slow to import, and most commands never embed.

    return TextEmbedding


@cache
def _declare(model: str, model_file: str) -> None:
    from fastembed.common.model_description import ModelSource, PoolingType

    _text_embedding().add_custom_model(model, PoolingType.MEAN, True, ModelSource(hf=model), 384, model_file)


PROVIDERS: dict[str, type[Encoder]] = {"fastembed": FastEmbed, "folder": Folder}


def encoder_for(profile: ProfileSpec) -> Encoder:
    """The encoder, however long its download takes, or NOT_READY. A sentence uses `available_encoder`."""
    return _loader(profile).wait()


def available_encoder(profile: ProfileSpec) -> Encoder | None:
    """The encoder if its model is on this machine, and otherwise None, at once, while it is fetched in a thread."""
    return _loader(profile).poll()


class _Loader:
    """One model in this process: loaded, on its way, or failed and not to be tried for a while."""

    def __init__(self, provider: str, model: str) -> None:
        self._provider, self._model = provider, model
        self._encoder: Encoder | None = None
        self._polling, self._fetching = Lock(), Lock()
        self._thread: Thread | None = None
        self._retry_at = 0.0

    def wait(self) -> Encoder:
        with self._fetching:
            self._encoder = self._encoder or self._class()(self._model)
            return self._encoder

    def poll(self) -> Encoder | None:
        with self._polling:
            if not (self._encoder or self._thread):
                with suppress(UsherError):
                    self._encoder = self._class().without_download(self._model)
            is_fetching = self._thread and self._thread.is_alive()
            if not (self._encoder or is_fetching) and monotonic() >= self._retry_at:
                self._thread = Thread(target=self._fetch, name="usher-model", daemon=True)
                self._thread.start()
        return self._encoder

    def _fetch(self) -> None:
        try:
            self.wait()
        except UsherError as error:
            logger.error("%s Until then, sentences are read without it.", error)
        finally:
            self._retry_at = monotonic() + RETRY_AFTER

    def _class(self) -> type[Encoder]:
        if self._provider not in PROVIDERS:
            known = ", ".join(PROVIDERS)
            raise UsherError(Code.NOT_READY, f"Unknown embedding provider {self._provider!r}. Use one of {known}.")
        return PROVIDERS[self._provider]


_loaders = lru_cache(maxsize=2)(_Loader)
_choosing = Lock()


def _loader(profile: ProfileSpec) -> _Loader:
    with _choosing:  # Or two threads could each make one, and load the model twice.
        return _loaders(profile.provider, profile.model)
