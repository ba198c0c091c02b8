"""Uses what the released version stored, once it is migrated. `test_upgrades.py` runs this."""

import io
import sys

import django
from django.core.management import call_command
from django.test import Client

TOKEN = "usher_" + "0" * 64


def run(query, **variables):
    body = {"query": query, "variables": variables}
    answer = Client().post("/usher/graphql/", body, "application/json", headers={"Authorization": f"Bearer {TOKEN}"})
    assert "errors" not in answer.json(), answer.json()
    (value,) = answer.json()["data"].values()
    return value


def url_for(text):
    return run("query ($t: String!) { resolveIntent(text: $t) { url } }", t=text)["url"]


def check_sentences():
    assert url_for("edit loaf Pumpernickel") == "/admin/bakery/loaf/1/change/"
    assert url_for("list the bloomers") == "/admin/bakery/loaf/"  # An operator's word.
    assert url_for("When is the oven hot") == "/oven/"  # Found through the stored vectors.
    assert url_for("list users") is None


def main():
    django.setup()
    from bakery.models import Loaf

    from assistant.models import FunctionCall

    check_sentences()
    (conversation,) = run("{ conversations { items { id } } }")["items"]
    turns = run("query ($c: ID!) { turns(conversationId: $c) { items { text url } } }", c=conversation["id"])
    assert turns["items"] == [{"text": "rye loaves", "url": "/admin/bakery/loaf/?flour__exact=rye"}]
    send = 'mutation ($c: ID) { sendMessage(text: "edit loaf Baguette", conversationId: $c) { number url } }'
    assert run(send, c=conversation["id"]) == {"number": 2, "url": "/admin/bakery/loaf/2/change/"}
    confirm = 'mutation ($c: ID!) { confirmFunction(callId: $c, option: "bake") { status } }'
    assert run(confirm, c=FunctionCall.objects.get().pk) == {"status": "DONE"}
    assert Loaf.objects.get(name="Pumpernickel").stock == 12

    call_command("load_intent_metadata", sys.argv[1], verbosity=0)
    call_command("dump_intent_metadata", stdout=(manifest := io.StringIO()))
    call_command("generate_intent_metadata", "--all", verbosity=0)
    call_command("reindex_resolvers", verbosity=0)
    check_sentences()
    sys.stdout.write(manifest.getvalue())


if __name__ == "__main__":
    main()
