"""The host's own tests. `test_own_tests.py` runs them."""

import os
import sys

from bakery.models import Loaf
from django.contrib import admin
from django.contrib.auth.models import User
from django.core import checks
from django.core.management import CommandError, call_command
from django.test import TestCase, TransactionTestCase
from django.urls import reverse

from intents.models import IntentResolver


class Unchanged(TransactionTestCase):
    def test_every_admin_list_opens_and_a_user_can_be_deleted(self):
        user = User.objects.create_superuser("baker")
        self.client.force_login(user)
        for model in admin.site._registry:
            url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
            assert self.client.get(url).status_code == 200, url
        user.delete()


class WithoutPgvector(TestCase):
    def test_the_index_and_a_check_say_what_is_missing(self):
        call_command("generate_intent_metadata", "--all", verbosity=0)
        with self.assertRaisesMessage(CommandError, "pgvector"):
            call_command("reindex_resolvers")
        assert any("pgvector" in (found.hint or "") for found in checks.run_checks(databases=["default"]))


class WithUsher(TestCase):
    def url_for(self, text):
        body = {"query": "query ($t: String!) { resolveIntent(text: $t) { url } }", "variables": {"t": text}}
        return self.client.post("/usher/graphql/", body, "application/json").json()["data"]["resolveIntent"]["url"]

    def test_sentences_are_resolved_and_nothing_leaves_the_machine(self):
        sockets, opt_outs = [], {}
        variables = {"onnxruntime": "ORT_DISABLE_TELEMETRY", "huggingface_hub": "HF_HUB_DISABLE_TELEMETRY"}

        def watch(event, arguments):
            # libpq opens the database's socket without Python. So does onnxruntime, hence the look at its variable.
            if event in ("socket.connect", "socket.getaddrinfo", "socket.sendto"):
                sockets.append(arguments)
                raise OSError("No connection is expected.")
            if event == "import" and arguments[0] in variables:
                opt_outs[arguments[0]] = os.environ.get(variables[arguments[0]])

        sys.addaudithook(watch)
        self.client.force_login(User.objects.create_superuser("baker"))
        loaf = Loaf.objects.create(name="Pumpernickel", flour="rye")
        call_command("generate_intent_metadata", "--all", verbosity=0)
        call_command("reindex_resolvers", verbosity=0)

        assert self.url_for("edit loaf Pumpernickel") == f"/admin/bakery/loaf/{loaf.pk}/change/"
        IntentResolver.objects.filter(object_name="admin:bakery.loaf").update(is_retired=True)
        assert self.url_for("edit loaf Pumpernickel") is None
        assert (sockets, opt_outs) == ([], dict.fromkeys(variables, "1"))
