"""One user in two tenants, each of which has a project called Apollo."""

import pytest
from django.db import transaction

from demo.admin import ProjectAdmin
from demo.models import Project, Teacher
from tests.assistant.client import tenant_of

RESOLVE = "query ($t: String!) { resolveIntent(text: $t) { status url clarification { options { label } } } }"


@pytest.fixture
def projects(indexed_school, tenants, monkeypatch):
    """A project belongs to its supervisor's department."""

    def of_tenant(self, request):
        return Project.objects.filter(supervisor__department=tenant_of(request))

    monkeypatch.setattr(ProjectAdmin, "get_queryset", of_tenant)
    Project.objects.all().delete()
    return [
        Project.objects.create(name=name, supervisor=Teacher.objects.filter(department=tenant).first())
        for name, tenant in [("Apollo", "arts"), ("Apollo", "science"), ("Quasar", "science")]
    ]


def test_nothing_crosses_from_one_tenant_to_the_other(projects, talk, api):
    ours, theirs, quasar = projects
    arts, science, browser = talk(tenant="arts"), talk(tenant="science"), api("admin")

    # Pages and names.
    for assistant, tenant, apollo in [(arts, "arts", ours), (science, "science", theirs)]:
        url = assistant.field(RESOLVE, t="Open the project Apollo")["url"]
        assert browser.get(url, headers={"X-Tenant": tenant}).context["original"] == apollo
    assert str(quasar.pk) in science.field(RESOLVE, t="Open the project Quasar")["url"]
    missing = arts.field(RESOLVE, t="Open the project Pulsar")
    assert arts.field(RESOLVE, t="Open the project Quasar") == missing
    by_key = arts.field(RESOLVE, t=f"Open the project {quasar.pk}")
    with transaction.atomic():
        Project.objects.filter(pk=quasar.pk).delete()
        assert arts.field(RESOLVE, t=f"Open the project {quasar.pk}") == by_key
        transaction.set_rollback(True)

    # Functions.
    for given in ("Quasar", quasar.pk, theirs.pk):
        assert arts.invoke("set_project_status", {"project": given, "status": "closed"})["code"] == "INVALID_ARGUMENT"
    call = arts.invoke("set_project_status", {"project": "Apollo", "status": "closed"})
    assert science.confirm(call)["code"] == "NOT_FOUND"
    assert arts.confirm(call)["status"] == "DONE"
    assert list(Project.objects.filter(status="closed")) == [ours]

    # Conversations.
    assert (arts.say("List the projects")["rowCount"], science.say("List the projects")["rowCount"]) == (1, 2)
    assert [item["id"] for item in arts.conversations()["items"]] == [arts.conversation]
    arts.conversation = science.conversation
    assert (arts.turns()["code"], arts.say("Close it")["code"]) == ("NOT_FOUND", "NOT_FOUND")

    # The log.
    for tenant, is_listed in [("arts", True), ("science", False)]:
        log = browser.get("/admin/usher_intents/loggedrequest/", headers={"X-Tenant": tenant})
        assert ("Pulsar" in log.text) == is_listed
