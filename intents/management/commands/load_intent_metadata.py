from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from intents.metadata import manifest
from security import conf
from security.commands import UsherCommand


class Command(UsherCommand):
    help = "Load a manifest, JSON or YAML, replacing the realms and resolvers of the same names. All or nothing."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, verbosity: int, **options: Any) -> None:
        try:
            with Path(file).open("rb") as stream:
                content = stream.read(conf.options().max_manifest_size + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        loaded = manifest.parse(content, is_json=Path(file).suffix.lower() == ".json")
        manifest.load(loaded)
        if verbosity:
            counts = f"{len(loaded.resolvers)} resolvers and {len(loaded.realms)} realms"
            self.stdout.write(f"Loaded {counts}. Run reindex_resolvers next.")
