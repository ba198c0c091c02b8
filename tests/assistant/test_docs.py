import re
import shlex
from io import StringIO

from django.contrib.auth.models import User
from django.core.management import call_command


def test_the_guide_leads_to_a_working_function(request, registry, talk):
    page = (request.config.rootpath / "docs" / "functions.md").read_text()
    code, commands, send, confirm, *_reference = re.findall(r"```\w+\n(.*?)```", page, re.DOTALL)
    exec(code, {"__name__": "guide"})
    for command in commands.splitlines():
        call_command(*shlex.split(command)[2:], stdout=StringIO())

    admin = talk()
    turn = admin.field(send)
    assert f"`{turn['reply']}`" in page
    assert User.objects.get(username="richard").is_active
    call = admin.field(confirm, id=turn["calls"][0]["id"])
    assert f"`{call['status']}` and the message is `{call['response']['message']}`" in page
    assert not User.objects.get(username="richard").is_active
