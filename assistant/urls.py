from django.db import connections, transaction
from django.urls import path

from assistant import views
from assistant.answers import views as answers

app_name = "usher"

# A function commits with its call's status, and no lock is held while a model answers.
graphql = views.graphql
for alias in connections:
    graphql = transaction.non_atomic_requests(using=alias)(graphql)

urlpatterns = [
    path("graphql/", graphql, name="graphql"),
    path("answer/", answers.answer, name="answer"),
    path("answer.csv", answers.download, name="download"),
]
