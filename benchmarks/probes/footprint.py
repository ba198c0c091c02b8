"""Serves a host's sentences with gunicorn, then counts their SQL: `python -m benchmarks.probes.footprint FOLDER`."""

import json
import os
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from statistics import median_high
from typing import Any

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.crypto import get_random_string

from benchmarks.probes.host import ENDPOINT, Host, Request, require_answer


def megabytes(usage: Any) -> int:
    """The peak of a process's resident memory."""
    return round(usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)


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
    return megabytes(usage)


def statements(request: Request) -> int:
    """All of a request's statements, the session's, the user's and the log's included."""
    with CaptureQueriesContext(connection) as captured:
        request.send()
    return len(captured)


def main(folder: Path) -> None:
    host = Host(folder)
    from intents.metadata.catalog import current_catalog
    from security.conf import options

    usual = [host.request(case["user"], case["text"]) for case in host.cases]
    # Sentences run together, to show whether the count grows with the number of words.
    long = [
        host.request(host.cases[at]["user"], host.run_together(at)[: options().max_sentence_length])
        for at in range(0, len(host.cases), 10)
    ]
    peak = peak_megabytes([*usual, *long])
    usual[0].send()  # The first request also reads the metadata.
    counts = list(map(statements, usual))
    figures = {
        "resolvers": len(current_catalog().resolvers),
        "requests": len(usual),
        "median": median_high(counts),
        "most": max(counts),
        "long": max(map(statements, long)),
        "megabytes": peak,
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
