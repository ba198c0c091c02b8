"""Fills the tables of `benchmarks.wide`, and prints what generating its metadata cost."""

import json
import time
from datetime import date, timedelta
from itertools import product

import django
from django.core.management import call_command
from django.db import connection

from benchmarks.probes.statements import Statements

ROWS = list(product(["Alder", "Birch", "Cedar", "Hazel", "Rowan"], ["Lisbon", "Oslo", "Quito"], ["draft", "approved"]))


def main() -> None:
    from django.contrib.auth.models import User

    from benchmarks.wide.models import MODELS

    call_command("migrate", run_syncdb=True, verbosity=0)
    User.objects.create_superuser("admin")
    for number, model in enumerate(MODELS):
        model.objects.bulk_create(
            model(
                name=f"{tree} {number}x{at}",
                city=city,
                status=status,
                amount=10 * at,
                issued_on=date(2025, 1, 1) + timedelta(10 * at),
            )
            for at, (tree, city, status) in enumerate(ROWS)
        )
    start = time.process_time()
    with connection.execute_wrapper(statements := Statements()):
        call_command("generate_intent_metadata", "--all", verbosity=0)
    figures = {"statements": statements.count, "cpu": time.process_time() - start}
    call_command("reindex_resolvers", verbosity=0)
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    print(json.dumps(figures))


if __name__ == "__main__":
    django.setup()
    main()
