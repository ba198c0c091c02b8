from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.handlers.wsgi import WSGIHandler
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.db import connection

from intents.warmup import warm_up

from ...models import Teacher
from ...seed import accounts, seed

HOST = "127.0.0.1"
PAGES = [
    "Enroll Emma Smith in Literature",
    "Show me the first 50 courses taught by Richard, ordered by course name",
    "Unpaid enrollments from last month",
    "Grade report for Literature",
]
QUESTIONS = ["How many students have a scholarship?", "Total fees by department", "Enrollments per month"]
COMMANDS = ["Mark Emma Smith's enrollments as paid", "Set the budget of Apollo to 12000", "Put Apollo on hold"]


class Command(BaseCommand):
    help = "Set up a school with generated data and serve it on this machine. Running it again keeps the data."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000, help="The port to listen on (default: %(default)s).")

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        password = settings.DEMO_PASSWORD  # type: ignore[misc]  # Only the standalone server has this setting.
        # The port comes first, so that one in use is reported before the set-up and not after it.
        try:
            server = ThreadedWSGIServer((HOST, port), WSGIRequestHandler)
        except (OSError, OverflowError) as error:
            raise CommandError(f"Cannot listen on port {port} ({error}). Choose another with --port.") from None
        with server:
            self.set_up(password)
            server.set_app(WSGIHandler())
            with suppress(KeyboardInterrupt):
                self.welcome(server.server_port, password)
                server.serve_forever()

    def set_up(self, password: str) -> None:
        tables = connection.introspection.table_names()
        is_seeded = Teacher._meta.db_table in tables and Teacher.objects.exists()
        if not is_seeded and User._meta.db_table in tables:
            self.refuse_existing_users()

        self.step("Updating the database")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=False)
        if not is_seeded:
            self.step("Generating the school")
            seed()
        accounts.set_password(password)
        self.step("Generating resolvers")
        call_command("generate_intent_metadata", "--all", verbosity=0, stdout=self.stdout)
        self.step("Indexing resolvers" if is_seeded else "Indexing resolvers (the embedding model is downloaded once)")
        call_command("reindex_resolvers", verbosity=0, stdout=self.stdout)
        warm_up()
        connection.close()

    def refuse_existing_users(self) -> None:
        if user := User.objects.filter(username__in=accounts.USERS).first():
            raise CommandError(
                f"This database already has a user named {user.username!r}, whose password the demo would replace. "
                "Give the demo a database of its own, with another DATABASE_URL or USHER_HOME."
            )

    def step(self, text: str) -> None:
        self.stdout.write(f"{text}...")
        self.stdout.flush()

    def welcome(self, port: int, password: str) -> None:
        lines = [
            "",
            self.style.SUCCESS(f"The school is at http://{HOST}:{port}/admin/"),
            "",
            "Users:",
            *(f"  {name:<10} {description}" for name, description in accounts.USERS.items()),
            f"Password: {password}",
            "",
            "Sentences to try, after Ctrl+K:",
            *(
                f"  {kind if sentence is sentences[0] else '':<10} {sentence}"
                for kind, sentences in [("Pages", PAGES), ("Answers", QUESTIONS), ("Commands", COMMANDS)]
                for sentence in sentences
            ),
            "",
            "Press Ctrl+C to stop.",
        ]
        self.stdout.write("\n".join(lines))
        self.stdout.flush()
