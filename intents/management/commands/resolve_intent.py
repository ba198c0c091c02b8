from typing import Any

from django.core.management.base import CommandParser

from intents.pipeline.context import Context
from intents.resolution import resolve
from security.caller import Caller
from security.commands import UsherCommand, user_named

MOST_ROWS = 10


class Command(UsherCommand):
    help = "Show what a sentence resolves to for a user, and why."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("sentence")
        parser.add_argument("--user", required=True)
        parser.add_argument("--language", help="Such as es.")
        parser.add_argument("--url", help="The page that she is on.")

    def handle(
        self, *args: Any, sentence: str, user: str, language: str | None, url: str | None, **options: Any
    ) -> str:
        request = Caller.for_user(user_named(user)).request
        context = Context.parse(language=language, url=url)
        with context.active():
            answer = resolve(request, sentence, context=context)
            lines = [
                " ".join(filter(None, [answer.status.name, answer.intent.name if answer.intent else "", answer.url]))
            ]
            lines += [f"  {a.slot.parameter.caption} {a.operator.label} {a.feedback}" for a in answer.arguments]
            lines += [f"  Not applied: {item.text}. {item.reason}" for item in answer.unresolved]
            if answer.result:
                lines.append(f"  {answer.result.summary}")
                lines += ["    " + " | ".join(cell.text for cell in row) for row in answer.result.rows(MOST_ROWS)]
            if question := answer.clarification:
                lines += [f"  {question.question}", *(f"    - {option.label}" for option in question.options)]
        lines.append(f"Readings of the {answer.interpretation.interpreter} interpreter:")
        for reading in answer.interpretation.readings:
            lines.append(f"  {reading.score:5.2f} {reading.resolver.name}")
            lines += [f"        {text!r} -> {use}" for text, use in reading.spans]
            if terms := ", ".join(f"{name} {value:+.2f}" for name, value in reading.main_evidence):
                lines.append(f"        ({terms})")
        return "\n".join(lines)
