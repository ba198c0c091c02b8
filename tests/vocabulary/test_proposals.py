import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from demo.models import Project
from intents.models import Term
from tests.language_model.conftest import model  # noqa: F401
from tests.language_model.server import says
from tests.vocabulary.conftest import ask, is_whole
from tests.vocabulary.test_terms import shows

NAMES = {
    "school.project": ["venture", "Course", "?"],
    "school.project:status:on_hold": ["iced", "venture"],
    "auth.user:password": ["key"],
}


def test_proposals_come_from_the_schema_alone_and_wait_to_be_accepted(root, model, settings):  # noqa: F811
    model.will(says(json.dumps({"parts": [{"id": key, "names": names} for key, names in NAMES.items()]})))
    for _twice in range(2):
        call_command("propose_terms", "school.project", stdout=StringIO())
    assert list(Term.objects.values_list("words", "is_active")) == [("iced", False), ("venture", False)]
    assert "On hold" in model.heard
    assert not any(row.name in model.heard or str(row.supervisor) in model.heard for row in Project.objects.all())

    model.will(says('{"parts": 7}'))
    with pytest.raises(CommandError, match=r"school\.project: the answer is no list"):
        call_command("propose_terms", "school.project", stdout=StringIO())
    with pytest.raises(CommandError, match="no list for 'shed'"):
        call_command("propose_terms", "shed")

    settings.USHER = {}
    with pytest.raises(CommandError, match="No language model"):
        call_command("propose_terms")
    assert not is_whole(ask("iced ventures"))
    keys = list(Term.objects.values_list("pk", flat=True))
    root.post("/admin/usher_intents/term/", {"action": "activate", "_selected_action": keys})
    shows("iced ventures", Project.objects.filter(status="on_hold"))
