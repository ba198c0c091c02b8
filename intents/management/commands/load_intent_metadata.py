from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from intents.metadata import manifest
from intents.vocabulary.definitions import define
from security import conf
from security.caller import Caller
from security.commands import UsherCommand, user_or_superuser


class Command(UsherCommand):
    help = "Load a manifest, JSON or YAML, replacing what has the same names. All or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--user", help="whose fields and rows the terms' definitions speak of; default: a superuser"
        )

    def handle(self, *args: Any, file: Path, user: str | None, verbosity: int, **options: Any) -> None:
        try:
            with Path(file).open("rb") as stream:
                content = stream.read(conf.options().max_manifest_size + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        loaded = manifest.parse(content, is_json=Path(file).suffix.lower() == ".json")
        manifest.load(loaded, lambda term: define(Caller.for_user(user_or_superuser(user)), term))
        if verbosity:
            counts = f"{len(loaded.resolvers)} resolvers and {len(loaded.realms)} realms"
            terms = f" The vocabulary took {len(loaded.terms)} terms, which apply at once." if loaded.terms else ""
            self.stdout.write(f"Loaded {counts}. Run reindex_resolvers next.{terms}")
