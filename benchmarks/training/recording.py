"""Makes one host's snapshots, in a process that has its settings: `python -m ... HOST INTO CASE_FILE ...`."""

import json
import os
import sys
from datetime import UTC, datetime
from functools import cache
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command


def record(host: Path, into: Path, files: list[Path]) -> None:
    from django.contrib.auth import get_user_model

    from benchmarks.training import labels
    from benchmarks.training.capture import capture
    from benchmarks.training.cases import Case, save
    from benchmarks.training.expectations import COMMANDS, Expectations
    from intents.introspection.schema import LiveSchema
    from intents.metadata.catalog import current_catalog
    from intents.pipeline.context import Context
    from intents.programs.page_query import query_at
    from security.caller import Caller

    now = datetime.fromisoformat(json.loads((host / "host.json").read_text("utf-8"))["now"])
    lines = {path: [json.loads(line) for line in path.read_text("utf-8").splitlines() if line] for path in files}
    commanding = {line["user"] for some in lines.values() for line in some if COMMANDS & line.get("expect", {}).keys()}

    @cache
    def seat(user: str, language: str) -> tuple:
        caller = Caller.for_user(get_user_model().objects.get_by_natural_key(user))
        live = LiveSchema.of(caller, current_catalog())
        return live, capture(live, caller.request, with_changes=user in commanding), Expectations(caller.request)

    def case(line: dict, language: str) -> Case | None:
        moment = datetime.fromisoformat(line["now"]) if "now" in line else now
        context = Context(moment, UTC, line.get("language", language), line.get("on") or line.get("url") or "")
        with context.active():
            live, stored, expectations = seat(line["user"], context.language)
            expected = expectations.resolve(line["expect"]) if "expect" in line else labels.expectation(stored, line)
            previous = query_at(live, context)
        on = [(one.model._meta.label_lower, one.model._meta.pk.to_python(one.key)) for one in context.records]
        said = (line["text"], line.get("kind", "page"), line["user"], context.language, moment)
        return expected and Case(*said, stored, expected, line.get("expect", line), context.url, previous, *on)

    for path, some in lines.items():
        language = "es" if path.stem.endswith("-es") else settings.LANGUAGE_CODE.partition("-")[0]
        save(list(filter(None, (case(line, language) for line in some))), into / f"{host.name}.{path.stem}.pickle")


def main(host: Path, into: Path, *files: Path) -> None:
    sys.path.insert(0, str(host))
    os.environ["HOST_CASES"] = str(files[0])
    os.environ["DJANGO_SETTINGS_MODULE"] = json.loads((host / "host.json").read_text("utf-8"))["settings"]
    django.setup()
    call_command("migrate", verbosity=0)
    call_command("load")
    call_command("generate_intent_metadata", "--all", verbosity=0)
    record(host, into, list(files))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
