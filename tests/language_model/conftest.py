import pytest

from intents.interpreters.llm import chat, client
from tests.assistant.conftest import apollo, regenerate, registry, runs, talk  # noqa: F401
from tests.language_model.server import Server

RESOLVE = """query ($t: String!, $a: [AnswerInput!], $p: Boolean! = false, $x: ContextInput) {
    resolveIntent(text: $t, answers: $a, preview: $p, context: $x) {
        status url interpreter intent { name } parameters { name feedback } unresolved { text reason }
        clarification { id question options { id label } } alternatives { name url }
        result { rows { value text } } } }"""


@pytest.fixture
def model(settings, monkeypatch):
    """The configured server, which is always asked. `model.configure` changes options."""
    server = Server()

    def configure(**options):
        given = {"BASE_URL": server.url, "MODEL": "scripted", "ASK": "always", "TIMEOUT": 30, **options}
        settings.USHER = {**settings.USHER, "LANGUAGE_MODEL": given}
        client.server_at.cache_clear()

    server.configure = configure
    configure()
    monkeypatch.setattr(chat, "_dialects", {})
    yield server
    server.close()


@pytest.fixture
def ask(talk):  # noqa: F811
    """`ask("list students")` is the resolution, or else `{"code": ..., "message": ...}`."""
    seats = {}

    def resolve(text, answers=None, user="admin", preview=False, **context):
        seat = seats[user] = seats.get(user) or talk(user)
        return seat.field(RESOLVE, t=text, a=answers, p=preview, x=context)

    return resolve
