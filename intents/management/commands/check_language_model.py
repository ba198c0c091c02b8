from typing import Any

from django.core.management.base import CommandError

from intents.interpreters.llm.diagnosis import diagnose
from security.commands import UsherCommand


class Command(UsherCommand):
    help = "Try the server of USHER['LANGUAGE_MODEL'] with made-up requests, and say what works."

    def handle(self, *args: Any, **options: Any) -> None:
        failures = 0
        for finding in diagnose():
            failures += not finding.works
            verdict = self.style.SUCCESS("works") if finding.works else self.style.ERROR("FAILS")
            self.stdout.write(f"{finding.subject:14}{verdict}  {finding.note}")
        if failures:
            raise CommandError("Where the model fails, users get the local interpreter's answer.")
