"""Turns texts into unit vectors, with the provider and model that a search profile names."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from pathlib import Path
from threading import Lock
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

from intents.metadata.specs import ProfileSpec
from security.conf import options
from security.errors import Code, UsherError, logger

Vectors = NDArray[np.float32]

_DEFAULT_MODEL = ProfileSpec().model
_loading = Lock()


class Encoder:
    is_local: ClassVar[bool] = True

    def __init__(self, model: str) -> None:
        self.model = model
        self.encode_word: Callable[[str], Vectors] = lru_cache(maxsize=8192)(self.encode_one)
        """For the short texts that come up again and again: nouns, labels and single words."""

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

    def __init__(self, model: str) -> None:
        super().__init__(model)
        try:
            self._model = self._load()
        except Exception as error:  # The hub, the file system and onnxruntime each fail in their own way.
            logger.debug("The embedding model %r did not load.", model, exc_info=True)
            raise UsherError(
                Code.NOT_READY,
                f"The embedding model {model!r} could not be downloaded or loaded. Check its name and the connection "
                "to huggingface.co, or copy it into USHER['MODEL_CACHE'], or give a search profile a local folder.",
            ) from error

    def _load(self) -> Any:
        if self.model == _DEFAULT_MODEL:
            _declare(self.model, "onnx/model_quantized.onnx")
        folder = options().model_cache or user_cache_path("usher") / "models"
        return _text_embedding()(self.model, cache_dir=str(folder), threads=1)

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
    with _loading:
        return _encoder(profile.provider, profile.model)


@lru_cache(maxsize=2)
def _encoder(provider: str, model: str) -> Encoder:
    if provider not in PROVIDERS:
        raise UsherError(Code.NOT_READY, f"Unknown embedding provider {provider!r}. Use one of {', '.join(PROVIDERS)}.")
    return PROVIDERS[provider](model)
