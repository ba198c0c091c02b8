"""The catalogs, and what a Spanish speaker reads."""

import re
from gettext import GNUTranslations
from pathlib import Path

import django
import pytest
from babel.messages.pofile import read_po
from django.utils import translation

from assistant.conversations import small_talk
from tests.assistant.client import Assistant

CATALOGS = sorted(Path(__file__).parent.parent.glob("*/locale/*/LC_MESSAGES/django.po"))
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[a-z]")


def compiled(path):
    with path.with_suffix(".mo").open("rb") as file:
        return GNUTranslations(file)


def forms(path):
    """Each form of each message: its English, its translation, and how to ask a compiled catalog for it."""
    with path.open("rb") as file:
        messages = [message for message in read_po(file, abort_invalid=True) if message.id]
    for message in messages:
        assert not message.fuzzy, message.id
        if message.pluralizable:
            for count, (source, text) in enumerate(zip(message.id, message.string, strict=True), start=1):
                yield source, text, ("ngettext", *message.id, count)
        else:
            call = ("pgettext", message.context) if message.context else ("gettext",)
            yield message.id, message.string, (*call, message.id)


@pytest.mark.parametrize("app", ["security", "realms", "intents", "assistant", "demo"])
def test_a_catalog_is_complete_compiled_and_keeps_its_placeholders(app):
    (path,) = [path for path in CATALOGS if path.parts[-5] == app and path.parts[-3] == "es"]
    catalog = compiled(path)

    for source, text, (method, *arguments) in forms(path):
        assert text, source
        assert sorted(PLACEHOLDER.findall(text)) == sorted(PLACEHOLDER.findall(source)), source
        assert getattr(catalog, method)(*arguments) == text, "Run `make messages`."


def test_no_catalog_rewords_django_or_another_app():
    """Django merges all catalogs into one, so a message that two of them have must read the same in both."""
    djangos = Path(django.__file__).parent.glob("**/locale/es/LC_MESSAGES/django.mo")
    others = [compiled(path) for path in (*djangos, *CATALOGS)]

    for path in CATALOGS:
        for source, text, (method, *arguments) in forms(path):
            assert {getattr(other, method)(*arguments) for other in others} <= {source, text}


def test_a_spanish_conversation_is_in_spanish(indexed_school, api):
    assistant = Assistant(api("admin").run)

    listed = assistant.say("alumnos con beca", language="es")
    asked = assistant.say("editar un docente", language="es")
    dropped = assistant.say("Olvídalo", language="es")

    assert listed["url"].startswith("/admin/school/student/?has_scholarship")
    assert re.fullmatch(r"Estudiantes \(beca: sí\): \d+ filas\.", listed["reply"])
    assert asked["clarification"]["question"] == "¿Qué profesor?"
    assert dropped["reply"] == "De acuerdo, lo dejamos."


def test_every_kind_of_example_is_offered_in_spanish(indexed_school, api):
    """An example that the interpreter cannot read is left out, so a badly worded template would vanish."""
    answer = api("admin").run('{ suggestions(context: {language: "es"}) { examples } }')
    examples = answer["data"]["suggestions"]["examples"]

    for wording in (" con ", " de este año", " en orden de ", "Añadir "):
        assert any(wording in example for example in examples), wording


def test_spanish_addresses_the_user_as_usted_throughout():
    familiar = re.compile(
        r"\b(tú|tus?|tuy[oa]s?|te|contigo|tienes|puedes|quieres|pediste|refieres)\b"
        r"|(^|[.;] )(elige|vuelve|usa|escribe)\b",
        re.IGNORECASE,
    )
    # A message with a context of this kind lists what users type, and they may say either.
    texts = [text for path in CATALOGS for _source, text, call in forms(path) if "commas between" not in call[1]]
    texts += (Path(__file__).parent.parent / "assistant/static/usher/strings/es.js").read_text().splitlines()
    assert list(filter(familiar.search, texts)) == []


def test_spanish_small_talk_is_recognized():
    with translation.override("es"):
        assert all(map(small_talk.is_assent, ["Sí, hágalo", "adelante, por favor"]))
        assert all(map(small_talk.is_withdrawal, ["No, déjelo", "ahora no, gracias"]))
        assert not small_talk.is_withdrawal("cancele el curso")
        corrections = ["Perdón, quise decir Ember", "Ember en vez de Aurora", "Ember, no Aurora"]
        assert set(map(small_talk.corrected, corrections)) == {"Ember"}
