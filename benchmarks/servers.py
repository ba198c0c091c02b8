"""`usher serve` with the demo's school, and its clients."""

import json
import secrets
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from os import environ
from typing import Any

from benchmarks.bench import ROOT, Bench, BenchError, measure, prepare

QUERY = """query ($text: String!) {
  resolveIntent(text: $text) {
    status url intent { name title } parameters { label feedback } unresolved { text reason }
    clarification { question options { label } } alternatives { title url }
  }
}"""
SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "config.settings.production",
    "USHER_SECRET_KEY": secrets.token_urlsafe(50),
    "USHER_SCHOOL": "true",
    "USHER_HTTPS": "false",
    "USHER_WORKERS": "1",
    # Counted as in production, and never reached.
    "USHER_RATE_LIMIT": "1000000",
}
Environment = Mapping[str, str]


@contextmanager
def school(bench: Bench, students: int, grants: int = 0) -> Iterator[Environment]:
    """A database with the school in it, generated and indexed."""
    with bench.database() as database:
        env = SETTINGS | database
        prepare("-m", "benchmarks.probes.school", students, grants, env=env)
        yield env


def manage(env: Environment, *arguments: object) -> None:
    prepare("manage.py", *arguments, env=env)


def tokens(env: Environment, *usernames: str) -> list[str]:
    return measure("-m", "benchmarks.probes.tokens", *usernames, env=env)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def send(self, method: str, path: str, body: str | None = None, **headers: str) -> tuple[int, bytes]:
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as web:
            web.request(method, path, body, {name.replace("_", "-"): value for name, value in headers.items()})
            response = web.getresponse()
            return response.status, response.read()

    def ask(self, token: str, query: str, **variables: object) -> Any:
        """The value of the query's one field."""
        body = json.dumps({"query": query, "variables": variables})
        headers = {"Content_Type": "application/json", "Authorization": f"Bearer {token}"}
        status, content = self.send("POST", "/usher/graphql/", body, **headers)
        if status != 200 or "errors" in (answer := json.loads(content)):
            raise BenchError(f"{variables} gave {status}: {content[:300]!r}")
        (value,) = answer["data"].values()
        return value

    def resolve(self, token: str, text: str) -> Any:
        return self.ask(token, QUERY, text=text)

    def timed(self, token: str, text: str) -> tuple[float, Any]:
        """Milliseconds, and the answer."""
        start = time.perf_counter()
        answer = self.resolve(token, text)
        return (time.perf_counter() - start) * 1000, answer

    def megabytes(self) -> float:
        """The resident memory of its largest worker."""
        listing = subprocess.check_output(["ps", "-A", "-o", "ppid=,rss="], text=True)
        processes = (map(int, line.split()) for line in listing.splitlines())
        return max(kilobytes for parent, kilobytes in processes if parent == self.pid) * 1024 / 1e6


@contextmanager
def serving(env: Environment) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "manage.py", "serve", f"--port={port}", f"--settings={env['DJANGO_SETTINGS_MODULE']}"]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, cwd=ROOT, env={**environ, **env}, stdout=subprocess.DEVNULL, stderr=log) as process,
    ):
        try:
            server = Server(process.pid, port)
            while not _answers(server):
                if process.poll() is not None:
                    log.seek(0)
                    raise BenchError(f"The server did not start:\n{log.read()}")
                time.sleep(0.2)
            yield server
        finally:
            process.terminate()


def _answers(server: Server) -> bool:
    with suppress(ConnectionError):
        return server.send("GET", "/healthz")[0] == 200
    return False
