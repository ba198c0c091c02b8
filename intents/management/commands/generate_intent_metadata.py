from typing import Any

from django.core.management.base import CommandParser

from intents.metadata.generation.choice import admins_to_sync, remember, select_admins
from intents.metadata.generation.run import Report, generate
from intents.models import GenerationChoice
from security.commands import UsherCommand, user_named


class Command(UsherCommand):
    help = "Generate resolvers, realms and functions from the project's code. Edits made in the admin are kept."
    default_admins = "those that have IntentAdminMixin"

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "labels",
            nargs="*",
            metavar="app_label[.model]",
            help=f"Whose admins to take. By default, {self.default_admins}.",
        )
        parser.add_argument("--all", action="store_true", help="Take every admin of every site.")
        parser.add_argument("--user", help="See the admin as this user does, and not as a superuser.")

    def handle(self, *args: Any, labels: list[str], user: str | None, verbosity: int, **options: Any) -> None:
        admins = select_admins(labels, everything=options["all"])
        report = generate(admins, user_named(user) if user else None)
        choice = GenerationChoice(labels=labels, everything=options["all"], username=user or "")
        if labels or options["all"]:
            remember(choice)
        self.write_report(report, verbosity)
        if not verbosity:
            return
        if unread := len(set(admins_to_sync(choice)) - set(admins)):
            self.stdout.write(f"{unread} admins that have resolvers were not read. sync_intent_metadata reads them.")
        elif not (admins or options["all"] or report.added or report.updated):
            self.stdout.write("No admin has IntentAdminMixin. Name some apps or models, or pass --all.")
        if report.added or report.updated:
            self.stdout.write("Run reindex_resolvers next.")

    def write_report(self, report: Report, verbosity: int) -> None:
        for name, error in report.skipped.items():
            self.stderr.write(f"Skipped {name}, which raised {error}.")
        if not verbosity:
            return
        for name, fields in report.kept.items():
            self.stdout.write(f"Kept the edits to {name}: {', '.join(fields)}.")
        for name in report.retired:
            self.stdout.write(f"Retired {name}.")
        self.stdout.write(f"{len(report.added)} added, {len(report.updated)} updated, {len(report.retired)} retired.")
