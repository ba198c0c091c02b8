from typing import Any

from intents.index.build import reindex
from security.commands import UsherCommand


class Command(UsherCommand):
    help = "Embed the resolvers' titles, descriptions and examples. Only what changed is embedded."

    def handle(self, *args: Any, verbosity: int, **options: Any) -> None:
        done = reindex()
        if verbosity:
            self.stdout.write(
                f"Indexed {done.phrases} phrases of {done.resolvers} resolvers: "
                f"{done.embedded} embedded, {done.removed} removed."
            )
        if verbosity and not done.resolvers:
            self.stdout.write("There are no resolvers yet. Run `sync_intent_metadata`, or load a manifest.")
