from collections.abc import Callable
from typing import Any

from django.db import connections, transaction
from django.urls import path

from assistant import views
from assistant.answers import views as answers
from assistant.cards import card
from assistant.mcp.views import mcp

app_name = "usher"


def _non_atomic(view: Callable[..., Any]) -> Callable[..., Any]:
    """A function commits with its call's status, and no lock is held while a model answers."""
    for alias in connections:
        view = transaction.non_atomic_requests(using=alias)(view)
    return view


urlpatterns = [
    path("graphql/", _non_atomic(views.graphql), name="graphql"),
    path("mcp/", _non_atomic(mcp), name="mcp"),
    path("calls/<uuid:call_id>/", _non_atomic(card), name="call"),
    path("answer/", answers.answer, name="answer"),
    path("answer.csv", answers.download, name="download"),
]
