import threading

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from config.probes import get_ready
from intents.index import encoders, ranking
from intents.index.build import reindex
from intents.index.status import stale_resolvers
from intents.metadata.catalog import current_catalog
from intents.models import Index, IntentResolver, Parameter, Phrase, SearchProfile
from intents.resolution import resolve
from security.errors import Code, UsherError
from tests.shop.asking import caller
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")

SENTENCE = "Export the ledger"


def export():
    return IntentResolver.objects.filter(name="portal.Export")


def considered(sentence=SENTENCE):
    readings = resolve(caller("boss").request, sentence).interpretation.readings
    return [reading.resolver.name for reading in readings]


def changes():
    done = reindex()
    assert stale_resolvers() == set()
    return done.embedded, done.removed


class Letters(encoders.Encoder):
    """Another model, of another dimension."""

    def embed(self, texts):
        return [np.bincount([ord(char) % 32 for char in text], minlength=32) for text in texts]


def test_only_texts_need_reindexing_and_only_what_changed_is_embedded():
    Parameter.objects.update(description="Reworded")
    export().update(permission="shop.view_order", object_name="/help/other")
    assert (stale_resolvers(), changes()) == (set(), (0, 0))

    for edit, expected in [
        ({"examples": ["Download the books"]}, (1, 0)),
        ({"description": "All accounts as a file."}, (1, 0)),
        ({"title": {"en": SENTENCE, "es": "Exportar el libro mayor"}}, (1, 0)),
        ({"examples": ["Send it to the accountant"]}, (1, 1)),
        ({"name": "portal.Ledger"}, (4, 4)),
    ]:
        export().update(**edit)
        assert stale_resolvers() == {edit.get("name", "portal.Export")}
        assert changes() == expected


def test_her_few_resolvers_are_found_behind_many_nearer_ones_that_she_may_not_use():
    profile = current_catalog().profile
    vector = encoders.encoder_for(profile).encode_one("list the orders")
    assert Phrase.objects.count() > ranking.NEIGHBOURS
    assert list(ranking.rank("list the orders", vector, profile.encoder, ["portal.Export"])) == ["portal.Export"]


def test_a_removed_resolver_never_matches_again():
    assert considered()[0] == "portal.Export"
    export().delete()
    assert "portal.Export" not in considered()
    assert changes() == (0, 1)


def test_another_model_takes_over_only_when_its_index_is_whole(monkeypatch):
    monkeypatch.setitem(encoders.PROVIDERS, "letters", Letters)
    SearchProfile.objects.create(name="other", is_active=True, provider="letters", model="v1")
    assert stale_resolvers() == set(current_catalog().resolvers)
    assert (current_catalog().profile.name, considered()[0]) == ("default", "portal.Export")

    reindex()

    assert {len(phrase.embedding) for phrase in Phrase.objects.all()} == {32}
    assert (current_catalog().profile.name, considered()[0]) == ("other", "portal.Export")
    SearchProfile.objects.update(margin=0.5)
    assert (current_catalog().profile.margin, stale_resolvers()) == (0.5, set())


def test_a_model_that_cannot_be_loaded_changes_nothing(tmp_path):
    before = list(Phrase.objects.values_list("pk"))
    profile = SearchProfile.objects.create(name="other", is_active=True)
    for provider, model, message in [
        ("folder", str(tmp_path), "could not be downloaded or loaded"),
        ("fastembed", "no-such-model", "could not be downloaded or loaded"),
        ("magic", "", "Unknown embedding provider 'magic'"),
    ]:
        profile.provider, profile.model = provider, model
        profile.save()
        with pytest.raises(CommandError, match=message):
            call_command("reindex_resolvers")
    assert (list(Phrase.objects.values_list("pk")), considered()[0]) == (before, "portal.Export")


def test_sentences_never_wait_for_a_download_and_a_failed_one_is_remembered(monkeypatch, settings, tmp_path):
    downloads, gives_up, network = [], threading.Event(), threading.Event()

    class Distant(Letters):
        @classmethod
        def without_download(cls, model):
            return encoders.FastEmbed.without_download(encoders.ProfileSpec().model)

        def __init__(self, model):
            downloads.append(model)
            gives_up.wait(60)
            if not network.is_set():
                raise UsherError(Code.NOT_READY, "No network.")
            super().__init__(model)

    def works_without_the_model():
        assert get_ready() == "model_unavailable"
        assert resolve(caller("clerk").request, "list couriers").url == "/stock/shop/courier/"
        assert "unavailable" in resolve(caller("boss").request, "sing me a song").unresolved[0].reason

    def finish_download():
        for thread in threading.enumerate():
            if thread.name == "usher-model":
                thread.join()

    settings.USHER = {**settings.USHER, "MODEL_CACHE": tmp_path}
    monkeypatch.setitem(encoders.PROVIDERS, "distant", Distant)
    Index.objects.update(profile={"provider": "distant", "model": "v1"})

    works_without_the_model()
    gives_up.set()
    finish_download()
    works_without_the_model()
    assert downloads == ["v1"]

    network.set()
    later = encoders.monotonic() + encoders.RETRY_AFTER
    monkeypatch.setattr(encoders, "monotonic", lambda: later)
    get_ready()
    finish_download()
    assert (get_ready(), downloads) == (None, ["v1", "v1"])


def test_the_api_says_that_there_is_no_index_and_builds_it_for_whoever_may(api):
    question, mutation = '{ resolveIntent(text: "x") { status } }', "mutation { reindexResolvers { embedded } }"
    Index.objects.all().delete()
    Phrase.objects.filter(resolver="portal.Export").delete()

    (error,) = api("clerk").run(question)["errors"]
    assert (error["extensions"]["code"], "reindex_resolvers" in error["message"]) == ("NOT_READY", True)
    assert api("clerk").run(mutation)["errors"][0]["extensions"]["code"] == "FORBIDDEN"
    assert api(user_with("operator", "reindex_resolvers")).run(mutation)["data"] == {
        "reindexResolvers": {"embedded": 1}
    }
    assert "errors" not in api("clerk").run(question)
