import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.contrib.auth import get_user_model
from django.core.exceptions import FieldError, ObjectDoesNotExist
from django.core.management.base import CommandError, CommandParser

from intents.evaluation.audit import Audit, audit
from intents.evaluation.cases import read_cases
from intents.evaluation.reports import Report, audit_lines, report_lines
from intents.evaluation.trials import is_language, run_cases
from intents.metadata.catalog import current_catalog
from security.caller import Caller
from security.commands import UsherCommand, user_named


class Command(UsherCommand):
    help = (
        "Score a file of sentences, list the misses and suggest thresholds. With no file, report the resolvers that "
        "cannot be reached or cannot be told apart. Nothing is logged."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, metavar="CASES.jsonl")
        parser.add_argument("--user", help="For cases that name none. With no file, the default is a superuser.")
        parser.add_argument("--language", help="For cases that name none, such as es.")
        parser.add_argument("--json", action="store_true", dest="as_json", help="Print one JSON object.")
        parser.add_argument("--fail-under", type=float, metavar="PERCENT", help="Fail if fewer cases are right.")

    def handle(
        self,
        *args: Any,
        file: Path | None,
        user: str | None,
        language: str | None,
        as_json: bool,
        fail_under: float | None,
        **options: Any,
    ) -> None:
        if language and not is_language(language):
            raise CommandError(f"--language {language!r} is unknown. Use a code such as es.")
        account = user_named(user) if user else None
        if file is None:
            if fail_under is not None:
                raise CommandError("--fail-under needs a file of cases.")
            caller = Caller.for_user(account or _first_superuser())
            caller.require_sign_in()
            found = audit(caller, language=language)
            self._write(found, audit_lines(found), as_json=as_json)
            return
        trials = run_cases(read_cases(Path(file)), user=account, language=language)
        report = Report.of(trials, current_catalog().profile)
        self._write(report, report_lines(report), as_json=as_json)
        if fail_under is not None and 100 * report.scores.right < fail_under * report.scores.cases:
            raise CommandError(f"Under {fail_under:g}% of the cases are right.")

    def _write(self, result: Audit | Report, lines: Iterable[str], *, as_json: bool) -> None:
        self.stdout.write(json.dumps(asdict(result)) if as_json else "\n".join(lines))


def _first_superuser() -> Any:
    try:
        return get_user_model()._default_manager.filter(is_superuser=True, is_active=True).earliest("pk")
    except (FieldError, ObjectDoesNotExist):
        raise CommandError("There is no superuser to try the resolvers as. Pass --user.") from None
