"""Runs the SDK's transports from Django's synchronous code. The tools run back in the thread that called."""

from collections.abc import Callable, MutableMapping
from typing import Any

import anyio
from asgiref.sync import async_to_sync
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from mcp.server.stdio import stdio_server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from assistant.mcp.server import build_server
from assistant.mcp.tools import Agent


@async_to_sync
async def serve_stdio(current_agent: Callable[[], Agent]) -> None:
    server = build_server(current_agent)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def serve_http(agent: Agent, request: HttpRequest) -> HttpResponse:
    """One message of Streamable HTTP. With no session and no stream, any worker can answer any request."""
    origins = [agent.base_url, *getattr(settings, "CORS_ALLOWED_ORIGINS", ())]
    manager = StreamableHTTPSessionManager(
        build_server(lambda: agent),
        json_response=True,
        stateless=True,
        # Django has checked the host against ALLOWED_HOSTS.
        security_settings=TransportSecuritySettings(validate_host=False, allowed_origins=origins),
    )
    return _exchange(manager, request)


@async_to_sync
async def _exchange(manager: StreamableHTTPSessionManager, request: HttpRequest) -> HttpResponse:
    """The SDK speaks ASGI."""
    headers = [(name.lower().encode(), value.encode("latin-1", "replace")) for name, value in request.headers.items()]
    scope = {"type": "http", "method": request.method, "path": request.path, "query_string": b"", "headers": headers}
    unread, response = [request.body], HttpResponse()

    async def receive() -> dict[str, Any]:
        if not unread:
            await anyio.sleep_forever()  # What comes after the body is a disconnection, which is Django's to notice.
        return {"type": "http.request", "body": unread.pop()}

    async def send(message: MutableMapping[str, Any]) -> None:
        response.status_code = message.get("status", response.status_code)
        for name, value in message.get("headers", ()):
            response[name.decode()] = value.decode("latin-1")
        response.write(message.get("body", b""))

    async with manager.run():
        await manager.handle_request(scope, receive, send)
    return response
