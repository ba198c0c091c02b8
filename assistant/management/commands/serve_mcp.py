from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.core.management.base import CommandError
from django.db import close_old_connections

from assistant.mcp.tools import Agent
from assistant.mcp.views import require_sdk
from security.caller import Caller
from security.commands import UsherCommand, user_named
from security.token_scopes import TokenScope, narrow


class Command(UsherCommand):
    help = "Serves MCP on standard input and output, as one user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--scope", choices=["read", "propose"], default="propose", help="By default, propose.")
        parser.add_argument("--base-url", default="", help="Where the site is served, so that links are whole.")

    def handle(self, *args: Any, user: str, scope: str, base_url: str, **options: Any) -> None:
        require_sdk()
        from assistant.mcp.transports import serve_stdio

        named = user_named(user)
        if not Caller.for_user(named).is_signed_in:
            raise CommandError("This user cannot sign in.")

        def current_agent() -> Agent:
            close_old_connections()  # As at the start of a request: the database may have been restarted.
            current = type(named)._default_manager.filter(pk=named.pk).first()
            caller = Caller.for_user(current or AnonymousUser())
            narrow(caller.request, TokenScope(scope))
            return Agent(caller, base_url.rstrip("/"))

        serve_stdio(current_agent)
