import json
from typing import Any

import yaml
from django.core.management.base import CommandParser

from intents.metadata import manifest
from security.commands import UsherCommand


class Command(UsherCommand):
    help = "Write all resolvers, realms and terms to standard output, as a manifest."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--format", choices=["yaml", "json"], default="yaml")

    def handle(self, *args: Any, **options: Any) -> str:
        if options["format"] == "json":
            return json.dumps(manifest.dump(), indent=2, ensure_ascii=False)
        return yaml.safe_dump(manifest.dump(), sort_keys=False, allow_unicode=True)
