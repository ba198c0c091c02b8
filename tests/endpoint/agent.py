"""The MCP SDK's own client, whose requests go to one of Django's test clients."""

import httpx2
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib.auth.models import User
from django.test import AsyncClient
from django.test import Client as DjangoClient
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from security.api import tokens

URL = "/usher/mcp/"


class Agent:
    def __init__(self, username, scope="propose", *, is_asgi=False, mode="auto"):
        _token, self.secret = tokens.issue(User.objects.get(username=username), "Agent", scope=scope)
        self.is_asgi, self.mode = is_asgi, mode

    def tools(self):
        return {tool.name: tool for tool in self._session(lambda client: client.list_tools()).tools}

    def result(self, tool, /, **arguments):
        return self._session(lambda client: client.call_tool(tool, arguments))

    def call(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def error(self, tool, /, **arguments):
        result = self.result(tool, **arguments)
        assert result.is_error, result.content
        return result.structured_content

    @async_to_sync
    async def _session(self, act):
        headers = {"Authorization": f"Bearer {self.secret}"}
        async with (
            httpx2.AsyncClient(transport=httpx2.MockTransport(self._forward), headers=headers) as http,
            Client(streamable_http_client(f"http://testserver{URL}", http_client=http), mode=self.mode) as client,
        ):
            return await act(client)

    async def _forward(self, request):
        client = (AsyncClient if self.is_asgi else DjangoClient)(enforce_csrf_checks=True)
        send = client.generic if self.is_asgi else sync_to_async(client.generic)
        headers = {k: v for k, v in request.headers.items() if k not in ("host", "content-type", "content-length")}
        response = await send(request.method, URL, request.content, "application/json", headers=headers)
        return httpx2.Response(response.status_code, headers=dict(response.headers), content=response.content)
