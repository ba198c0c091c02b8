from importlib import import_module

from intents.index.encoders import encoder_for
from intents.language.languages import available_languages, get_language
from intents.metadata.catalog import current_catalog
from security.conf import options


def warm_up() -> None:
    """Load what the first request would otherwise wait for."""
    encoder = encoder_for(current_catalog().profile)
    if encoder.is_local:
        encoder.encode_one("ready")
    for code in available_languages():
        get_language(code)
    if options().language_model:
        import_module("openai")  # Slow to import, and no part of the model's time limit.
