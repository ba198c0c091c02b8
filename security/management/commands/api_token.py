from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from security.api import tokens
from security.api.token_form import TokenForm
from security.commands import UsherCommand, user_named
from security.models import ApiToken
from security.token_scopes import TokenScope


class Command(UsherCommand):
    help = "Issues, lists and revokes bearer tokens for the API."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        issue = actions.add_parser("issue", help="Print a new token. It cannot be shown again.")
        issue.add_argument("user")
        issue.add_argument("--name", default="Command line", help="What will use the token.")
        issue.add_argument("--days", type=int, help="How long it lasts. By default, USHER['TOKEN_LIFETIME'].")
        issue.add_argument("--scope", choices=TokenScope.values, default="all", help="What it may do. By default, all.")
        actions.add_parser("list", help="List the tokens, or one user's.").add_argument("user", nargs="?")
        revoke = actions.add_parser("revoke", help="Revoke a token, or all of a user's.")
        which = revoke.add_mutually_exclusive_group(required=True)
        which.add_argument("prefix", nargs="?", help="The token, or its beginning as `list` shows it.")
        which.add_argument("--user")

    def handle(self, *args: Any, action: str, user: str | None, **options: Any) -> None:
        owner = None if user is None else user_named(user)
        owned = ApiToken.objects.filter(user=owner) if owner else ApiToken.objects.all()
        if action == "issue":
            self._issue(owner, options["name"], options["days"], options["scope"])
        elif action == "list":
            for token in owned.select_related("user"):
                state = f"until {token.expires_at:%Y-%m-%d}" if token.is_valid else "expired"
                columns = (
                    token.prefix,
                    token.user.get_username(),
                    "revoked" if token.revoked_at else state,
                    token.name,
                    token.scope,
                )
                self.stdout.write("\t".join(columns))
        else:
            chosen = owned if owner else tokens.starting_with(options["prefix"])
            if not (owner or chosen.exists()):
                raise CommandError("No token begins that way. `api_token list` shows them.")
            self.stdout.write(f"Tokens revoked: {tokens.revoke(chosen)}.")

    def _issue(self, owner: Any, name: str, days: int | None, scope: str) -> None:
        form = TokenForm({"user": owner.pk, "name": name, "days": days, "scope": scope})
        if not form.is_valid():
            raise CommandError(" ".join(f"{field}: {errors[0]}" for field, errors in form.errors.items()))
        _token, secret = tokens.issue(**form.cleaned_data)
        self.stdout.write(secret)
