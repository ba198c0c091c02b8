"""A host, set up in this process, and the requests that its cases make."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any, NamedTuple

import django
from django.contrib.auth import get_user_model
from django.test import Client

ENDPOINT = "/usher/graphql/"
QUERY = """query($text: String!, $context: ContextInput) {
  resolveIntent(text: $text, context: $context) {
    status url intent { title } parameters { label feedback } unresolved { text reason }
    clarification { question options { label } } alternatives { title url }
  }
}"""


class Request(NamedTuple):
    client: Client
    body: str

    def send(self) -> None:
        require_answer(self.client.post(ENDPOINT, self.body, "application/json").content)


class Host:
    def __init__(self, folder: Path) -> None:
        os.chdir(folder)
        self._options = json.loads(Path("host.json").read_bytes())
        self.cases: list[Any] = [
            json.loads(line) for path in sorted(Path().glob("*.jsonl")) for line in path.read_bytes().splitlines()
        ]
        os.environ["DJANGO_SETTINGS_MODULE"] = self._options["settings"]
        # In other processes, as a child's peak memory starts from its parent's.
        for command in ["migrate", "load", "generate_intent_metadata --all", "reindex_resolvers"]:
            subprocess.run([sys.executable, "-m", "django", *command.split()], stdout=sys.stderr, check=True)
        sys.path.insert(0, str(folder))  # First, since a host may have a `config` of its own.
        django.setup()
        self._clients = {name: _signed_in(name) for name in {case["user"] for case in self.cases}}

    def request(self, user: str, text: str) -> Request:
        variables = {"text": text, "context": {"now": self._options["now"]}}
        return Request(self._clients[user], json.dumps({"query": QUERY, "variables": variables}))

    def run_together(self, first: int) -> str:
        """The cases' sentences from one on, as one text."""
        return " ".join(case["text"] for case in (*self.cases[first:], *self.cases[:first]))


def require_answer(content: bytes) -> None:
    if not content.startswith(b'{"data"') or "errors" in json.loads(content):
        sys.exit(f"The endpoint failed: {content[:500]!r}")


def _signed_in(username: str) -> Client:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(get_user_model().objects.get_by_natural_key(username))
    return client
