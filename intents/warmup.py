from importlib import import_module

from django.conf import settings

from intents.index.encoders import available_encoder
from intents.interpreters.llm.chat import chat_settings
from intents.language.languages import available_languages, get_language
from intents.language.morphology import lemmatiser
from intents.metadata.catalog import current_catalog


def warm_up() -> bool:
    """Load what the first request would otherwise wait for, and say whether the embedding model is there."""
    encoder = available_encoder(current_catalog().profile)
    if encoder and encoder.is_local:
        encoder.encode_one("ready")
    for code in available_languages():
        get_language(code)
    lemmatiser(get_language(settings.LANGUAGE_CODE))("ready")  # Each dictionary is large, so only the site's.
    if chat_settings() or (encoder and not encoder.is_local):
        import_module("openai")  # Slow to import, and no part of the model's time limit.
    return encoder is not None
