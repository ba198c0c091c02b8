from collections import defaultdict
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import translation

from intents.enums import TermKind
from intents.interpreters.llm.client import ModelError
from intents.introspection.schema import LiveSchema
from intents.metadata.catalog import current_catalog
from intents.metadata.store import save_term
from intents.models import Term
from intents.vocabulary.proposals import propose
from intents.vocabulary.targets import Named, targets
from realms.text.tokens import words
from security.caller import Caller
from security.commands import UsherCommand, user_or_superuser
from security.conf import options


class Command(UsherCommand):
    help = "Ask the language model for other names of models, fields and choices. An operator accepts them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("labels", nargs="*", metavar="app_label[.model]", help="default: every model")
        parser.add_argument("--user", help="whose models and fields are described; default: a superuser")
        parser.add_argument("--language", help="of the names; default: LANGUAGE_CODE")

    def handle(self, *args: Any, labels: list[str], user: str | None, language: str | None, **given: Any) -> None:
        if not (model := options().language_model):
            raise CommandError("No language model is configured. Set USHER['LANGUAGE_MODEL'].")
        try:
            language = translation.get_language_info(language or settings.LANGUAGE_CODE)["name"]
        except KeyError:
            raise CommandError(f"There is no language {language!r}. Give a code, such as es.") from None
        by_model: dict[str, list[Named]] = defaultdict(list)
        for named in targets(LiveSchema.of(Caller.for_user(user_or_superuser(user)), current_catalog())):
            if named.target.kind is not TermKind.PAGE:
                by_model[named.target.target].append(named)
        nouns = [name for parts in by_model.values() for name in parts[0].names]
        count, failures = 0, []
        for label in _chosen(list(by_model), labels):
            stored = Term.objects.filter(target=label, tenant="").values_list("words", flat=True)
            taken = set(map(words, [*nouns, *stored, *(name for part in by_model[label] for name in part.names)]))
            try:
                for term in propose(model, by_model[label], language, taken):
                    save_term(term)
                    count += 1
                    self.stdout.write(f"{term.words}: {' '.join([term.target, term.field, term.value]).strip()}")
            except ModelError as error:
                failures.append(f"{label}: {error}.")
        self.stdout.write(f"Proposed {count} terms. None is in use until it is accepted under Vocabulary in the admin.")
        if failures:
            raise CommandError("\n".join(["The language model failed for these:", *failures]))


def _chosen(models: list[str], labels: list[str]) -> list[str]:
    chosen = {label: [name for name in models if label.lower() in (name, name.partition(".")[0])] for label in labels}
    if unknown := [label for label, names in chosen.items() if not names]:
        raise CommandError(f"The user has no list for {unknown[0]!r}. Check the label, or generate its metadata.")
    return list(dict.fromkeys(name for names in chosen.values() for name in names)) or models
