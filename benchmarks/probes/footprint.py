"""Sets up the host in the working folder, serves its sentences with gunicorn, then counts their SQL statements."""

import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from statistics import median_high
from typing import Any

import django
from django.contrib.auth import get_user_model
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.crypto import get_random_string

ENDPOINT = "/usher/graphql/"
QUERY = """query($text: String!, $context: ContextInput) {
  resolveIntent(text: $text, context: $context) {
    status url intent { title } parameters { label feedback } unresolved { text reason }
    clarification { question options { label } } alternatives { title url }
  }
}"""
Request = tuple[Client, str]


def require_answer(content: bytes) -> None:
    if not content.startswith(b'{"data"') or "errors" in json.loads(content):
        sys.exit(f"The endpoint failed: {content[:500]!r}")


def peak_megabytes(requests: list[Request]) -> int:
    """The most resident memory that one gunicorn worker needed to answer every request."""
    token = get_random_string(32)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        options = [f"--bind=fd://{listener.fileno()}", "--threads=4", "--timeout=120", "--no-control-socket"]
        command = [sys.executable, "-m", "gunicorn", *options, "django.core.wsgi:get_wsgi_application()"]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()])
        web = HTTPConnection(*listener.getsockname(), timeout=120)
        try:
            for client, body in requests:
                cookie = f"sessionid={client.cookies['sessionid'].value}; csrftoken={token}"
                headers = {"Content-Type": "application/json", "Cookie": cookie, "X-CSRFToken": token}
                web.request("POST", ENDPOINT, body, headers)
                require_answer(web.getresponse().read())
                web.close()
        finally:
            server.terminate()
            usage = os.wait4(server.pid, 0)[2]
    return round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


def statements(client: Client, body: str) -> int:
    """All of a request's statements, the session's, the user's and the log's included."""
    with CaptureQueriesContext(connection) as captured:
        require_answer(client.post(ENDPOINT, body, "application/json").content)
    return len(captured)


def signed_in(username: str) -> Client:
    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(get_user_model().objects.get_by_natural_key(username))
    return client


def main() -> None:
    host = json.loads(Path("host.json").read_bytes())
    cases: list[Any] = [
        json.loads(line) for path in sorted(Path().glob("*.jsonl")) for line in path.read_bytes().splitlines()
    ]
    os.environ["DJANGO_SETTINGS_MODULE"] = host["settings"]
    # In other processes, as a child's peak memory starts from its parent's.
    for command in ["migrate", "load", "generate_intent_metadata --all", "reindex_resolvers"]:
        subprocess.run([sys.executable, "-m", "django", *command.split()], stdout=sys.stderr, check=True)
    sys.path[0] = str(Path.cwd())
    django.setup()
    from intents.metadata.catalog import current_catalog
    from security.conf import options

    clients = {name: signed_in(name) for name in {case["user"] for case in cases}}

    def request(user: str, text: str) -> Request:
        return clients[user], json.dumps({"query": QUERY, "variables": {"text": text, "context": {"now": host["now"]}}})

    usual = [request(case["user"], case["text"]) for case in cases]
    # Sentences run together, to show whether the count grows with the number of words.
    long = [
        request(cases[at]["user"], " ".join(case["text"] for case in cases[at:])[: options().max_sentence_length])
        for at in range(0, len(cases), 10)
    ]
    megabytes = peak_megabytes([*usual, *long])
    statements(*usual[0])  # The first request also reads the metadata.
    counts = [statements(*each) for each in usual]
    figures = {
        "resolvers": len(current_catalog().resolvers),
        "requests": len(usual),
        "median": median_high(counts),
        "most": max(counts),
        "long": max(statements(*each) for each in long),
        "megabytes": megabytes,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
