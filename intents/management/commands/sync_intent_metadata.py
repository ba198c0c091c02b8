from typing import Any

from django.core.management import call_command
from django.core.management.base import CommandError, CommandParser

from intents.index.status import stale_resolvers
from intents.management.commands import generate_intent_metadata
from intents.metadata.generation.choice import admins_to_sync, last_choice, remember, select_admins
from intents.metadata.generation.drift import differences, some_of
from intents.metadata.generation.run import generate
from intents.models import GenerationChoice
from security.commands import user_named


class Command(generate_intent_metadata.Command):
    help = "Generate the metadata as it was last generated, at first from every admin, and then reindex."
    default_admins = "those that were last chosen"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--check", action="store_true", help="Store nothing, and fail if anything would change.")

    def handle(self, *args: Any, labels: list[str], user: str | None, verbosity: int, **options: Any) -> None:
        choice = last_choice()
        if labels or options["all"]:
            select_admins(labels)  # Refuses a label that names nothing.
            choice = GenerationChoice(labels=labels, everything=options["all"])
        choice.username = user or choice.username
        seen_by = user_named(choice.username) if choice.username else None
        if options["check"]:
            if names := differences(choice) or sorted(stale_resolvers()):
                raise CommandError(f"Out of date: {some_of(names)}. Run sync_intent_metadata.")
            return
        admins = admins_to_sync(choice)
        report = generate(admins, seen_by)
        remember(choice)
        if verbosity:
            self.stdout.write(f"Read {len(admins)} admins{f' as {choice.username}' if seen_by else ''}.")
        self.write_report(report, verbosity)
        call_command("reindex_resolvers", verbosity=verbosity, stdout=self.stdout)
