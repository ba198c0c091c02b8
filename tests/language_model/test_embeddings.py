import pytest

from intents.index.build import reindex
from intents.interpreters.llm import embeddings
from intents.models import Phrase, SearchProfile
from security.errors import UsherError
from tests.language_model.server import HANG, Http, Server, embedding, vector

REPORT = "grade report of Literature and Analysis"


def encoders():
    return set(Phrase.objects.values_list("encoder", flat=True))


@pytest.fixture
def remote(indexed_school, model, request):
    model.configure(ASK="never", API_KEY="chat")
    SearchProfile.objects.create(name="remote", is_active=True, provider="openai", model=request.node.name)
    model.will(embedding())
    return model


def test_a_profile_is_switched_in_batches_and_all_at_once(remote, ask):
    before = encoders()
    broken = [
        Http(500),
        Http(body="prose"),
        Http(body={"data": [{"embedding": [1.0] * 50}]}),
        embedding(49),
        lambda request: Http(body={"data": [{"embedding": [1e300] * 50} for _text in request["input"]]}),
    ]
    for step in broken:
        remote.will(embedding(), step)
        with pytest.raises(UsherError, match="check_language_model"):
            reindex()
        assert encoders() == before
    remote.will(embedding())
    assert (ask(REPORT)["status"], remote.requests) == ("RESOLVED", [])

    done = reindex()
    sizes = [len(request["input"]) for request in remote.requests]
    assert (max(sizes), sum(sizes), len(encoders() - before)) == (embeddings.BATCH_SIZE, done.embedded, 1)
    for phrase in Phrase.objects.all():
        assert [value > 0 for value in phrase.embedding] == [value > 0 for value in vector(phrase.text, 50)]
    remote.will(embedding())
    assert "grade" in ask(REPORT)["intent"]["name"]
    assert [request["input"] for request in remote.requests] == [[REPORT]]


def test_an_outage_costs_only_the_search_by_meaning(remote, ask, monkeypatch):
    reindex()
    for step in (Http(500), embedding(49)):
        remote.will(step)
        answer = ask("zxqv wibble")
        assert (answer["status"], answer["interpreter"]) == ("NO_MATCH", "local_fallback")
        assert "unavailable" in answer["unresolved"][0]["reason"]
    assert ask("list students")["url"] == "/admin/school/student/"

    monkeypatch.setattr(embeddings, "PREVIEW_TIMEOUT", 0.1)
    remote.configure(ASK="never", TIMEOUT=3600)
    remote.will(HANG)
    assert {ask("zxqv wibble", preview=True)["interpreter"] for _ in range(4)} == {"local_fallback"}
    assert len(remote.requests) <= 2
    remote.will(embedding())
    assert ask("zxqv wibble")["interpreter"] == "local"


def test_embeddings_may_have_a_server_of_their_own(remote):
    other = Server()
    other.will(embedding(3072))
    remote.configure(API_KEY="chat", EMBEDDINGS_BASE_URL=other.url)
    assert embeddings.Remote("wide").encode(["a lamp"]).shape == (1, 3072)
    other.close()
    assert (remote.requests, "chat" in str(other.headers[0])) == ([], False)
