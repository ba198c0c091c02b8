"""Edits students by sentence, and prints what Confirm cost: `python -m benchmarks.probes.edit ROWS`."""

import json
import resource
import sys
import time
import tracemalloc
from collections.abc import Callable
from typing import Any

import django
from django.db import connection
from django.test import Client

from benchmarks.probes.footprint import megabytes
from benchmarks.probes.statements import Statements

_SEND = """mutation ($text: String!, $url: String!) {
  sendMessage(text: $text, context: {url: $url}) { reply calls { id change { rowCount } } }
}"""
_CONFIRM = 'mutation ($id: ID!) { confirmFunction(callId: $id, option: "confirm") { response { message } } }'


class Editor:
    """A superuser on the list of a city's students."""

    def __init__(self, city: str, size: int) -> None:
        from django.contrib.auth.models import User

        from demo.models import Student

        Student.objects.bulk_create(Student(first_name="Ann", last_name=f"Row {n}", city=city) for n in range(size))
        self.city, self.size, self.rows = city, size, Student.objects.filter(city=city)
        self.client = Client(SERVER_NAME="localhost")
        self.client.force_login(User.objects.get(username="admin"))

    def card(self, year: Any) -> Callable[[], None]:
        """What confirms it."""
        text, url = f"set the year of these to {year.label}", f"/admin/school/student/?city={self.city}"
        turn = self._ask(_SEND, text=text, url=url)
        if [call["change"]["rowCount"] for call in turn["calls"]] != [self.size]:
            sys.exit(f"There is no card for {self.size} rows: {turn['reply']}")

        def confirm() -> None:
            call = self._ask(_CONFIRM, id=turn["calls"][0]["id"])
            if self.rows.filter(year=year).count() != self.size:
                sys.exit(f"The rows were not changed: {call}")

        return confirm

    def _ask(self, query: str, **variables: str) -> Any:
        body = {"query": query, "variables": variables}
        (value,) = self.client.post("/usher/graphql/", body, content_type="application/json").json()["data"].values()
        return value


def main(size: int) -> None:
    from demo.models import Student

    Editor(f"Warmup{size}", 5).card(Student.Year.JUNIOR)()
    editor, statements = Editor(f"Town{size}", size), Statements()
    confirm = editor.card(Student.Year.JUNIOR)
    start, used = time.perf_counter(), time.process_time()
    with connection.execute_wrapper(statements):
        confirm()
    figures = {"seconds": time.perf_counter() - start, "cpu": time.process_time() - used}
    figures |= {"statements": statements.count, "resident": megabytes(resource.getrusage(resource.RUSAGE_SELF))}

    # Tracing is slow, so it has an edit of its own.
    confirm = editor.card(Student.Year.SENIOR)
    tracemalloc.start()
    confirm()
    print(json.dumps(figures | {"allocated": tracemalloc.get_traced_memory()[1] / 1e6}))


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
