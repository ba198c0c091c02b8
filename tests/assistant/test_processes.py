"""Exactly once, with real commits and real server processes."""

import json
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from threading import Barrier

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.db import connection, transaction

from assistant import transactions
from assistant.models import FunctionCall
from demo.models import Project
from intents.query.tree import Delete
from tests.assistant.client import Assistant
from tests.changes.commands import Commander, setting, where

CSRF = "a" * 32


@pytest.fixture
def servers(transactional_db, runs, api, database_env, request):
    """Two processes, each with the assistant as one signed-in user meets it there."""
    cookie = f"sessionid={api('admin').cookies['sessionid'].value}; csrftoken={CSRF}"
    headers = {"Content-Type": "application/json", "Cookie": cookie, "X-CSRFToken": CSRF}

    def client(port):
        def run(query, **variables):
            with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as http:
                http.request("POST", "/usher/graphql/", json.dumps({"query": query, "variables": variables}), headers)
                return json.load(http.getresponse())

        return Assistant(run)

    command = [sys.executable, "-m", "tests.assistant.server"]
    processes = [
        subprocess.Popen([*command, layout], stdout=subprocess.PIPE, cwd=request.config.rootpath, env=database_env)
        for layout in ("whole", "split")
    ]
    try:
        yield [(process, client(int(process.stdout.readline()))) for process in processes]
    finally:
        for process in processes:
            process.kill()
            process.communicate()


def at_once(clients, act):
    barrier = Barrier(len(clients))
    with ThreadPoolExecutor(len(clients)) as pool:
        results = list(pool.map(lambda pair: (barrier.wait(), act(*pair))[1], enumerate(clients)))
    pairs = zip(results, enumerate(clients), strict=True)
    return [act(*pair) if result.get("code") == "STILL_RUNNING" else result for result, pair in pairs]


def test_a_change_is_made_once_across_processes_and_never_by_half(servers, api, settings):
    (doomed, whole), (_survivor, other) = servers
    settings.USHER = {**settings.USHER, "ADMIN_CHANGES": True}
    admin, everyone = Commander(api("admin").run), [Commander(whole.run), Commander(other.run)] * 2
    held = where("status", "on_hold")
    count = Project.objects.filter(status="on_hold").count()

    def written():
        return Project.objects.filter(budget__in=[1, 2]).count(), LogEntry.objects.count()

    # Of two cards for the same rows, each pressed twice, one wins.
    cards = [admin.card(Project, held, setting(budget=budget)) for budget in (1, 2)]
    results = at_once(everyone, lambda number, client: client.press(cards[number // 2]))
    assert sorted(result["status"] for result in results) == ["DONE", "DONE", "FAILED", "FAILED"]
    assert written() == (count, count)
    done = next(result for result in results if result["status"] == "DONE")
    assert len({turn["number"] for turn in at_once(everyone, lambda _, client: client.undo(done))}) == 1
    assert written() == (0, 2 * count)

    # The process is killed when it has saved a row and waits to write its history.
    card = admin.card(Project, held, setting(budget=1))
    with ThreadPoolExecutor(1) as pool, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE django_admin_log")
        pressed = pool.submit(whole.confirm, card)
        waiting = "SELECT 1 FROM pg_locks WHERE relation = 'django_admin_log'::regclass AND NOT granted"
        while not (cursor.execute(waiting).fetchone() or pressed.done()):
            time.sleep(0.02)
        assert other.confirm(card)["code"] == "STILL_RUNNING"
        doomed.kill()
        assert isinstance(pressed.exception(), ConnectionError)
    assert written() == (0, 2 * count)
    assert at_once([other], lambda _, client: client.confirm(card))[0]["status"] == "DONE"
    assert written() == (count, 3 * count)

    # Once a deletion has checked what goes with it, no row can come to refer to one of its rows.
    card = admin.card(Project, held, Delete())
    with ThreadPoolExecutor(1) as pool, transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("LOCK TABLE django_admin_log")
        pressed = pool.submit(other.confirm, card)
        while not (cursor.execute(waiting).fetchone() or pressed.done()):
            time.sleep(0.02)
        referable = cursor.execute("SELECT 1 FROM school_project WHERE status = 'on_hold' FOR KEY SHARE SKIP LOCKED")
        rows = referable.fetchall()
    assert (rows, pressed.result()["status"], written()) == ([], "DONE", (0, 4 * count))


def test_a_handler_runs_once_across_processes_and_never_by_half(servers, apollo, tmp_path):
    (doomed, whole), (_survivor, split) = servers
    budget = apollo().budget

    def runs():
        """As the handler's two writes count them."""
        return apollo().budget - budget, Group.objects.filter(name__startswith="run ").count()

    def status(act):
        results = at_once([whole, split] * 4, lambda _, client: act(client))
        assert results == [results[0]] * 8
        return results[0]["status"]

    parked = whole.invoke("top_up", {"project": "Apollo"})
    assert status(lambda client: client.confirm(parked)) == "DONE"
    assert runs() == (1, 1)
    assert status(lambda client: client.invoke("top_up_now", {"project": "Apollo"}, key="k")) == "DONE"
    assert runs() == (2, 2)
    assert FunctionCall.objects.count() == 2

    # A failure undoes the writes on every database.
    for how in ("raise", "exit", "error", "dangle"):
        assert split.invoke("misbehave", {"project": "Apollo", "how": how})["status"] == "FAILED"
        assert (apollo().notes, Group.objects.filter(name="written").count()) == ("", 0)
    assert whole.invoke("misbehave", {"project": "Apollo", "how": "late"})["status"] == "DONE"

    # The process is killed after the handler's writes, and before its return.
    sign = tmp_path / "stalled"
    parked = whole.invoke("top_up", {"project": "Apollo", "stall": str(sign)})
    with ThreadPoolExecutor(1) as pool:
        pressed = pool.submit(whole.confirm, parked)
        while not (sign.exists() or pressed.done()):
            time.sleep(0.02)
        assert split.confirm(parked)["code"] == split.dismiss(parked)["code"] == "STILL_RUNNING"
        doomed.kill()
        assert isinstance(pressed.exception(), ConnectionError)
    assert runs() == (2, 2)
    assert FunctionCall.objects.get(pk=parked["id"]).is_parked
    assert split.confirm(parked)["status"] == "DONE"
    assert runs() == (3, 3)


def test_no_retry_waits_for_a_handler_that_needs_no_confirmation(transactional_db, runs, api, monkeypatch):
    monkeypatch.setattr(transactions, "PATIENCE", "1ms")
    first, second = Assistant(api("admin").run), Assistant(api("admin").run)
    second.conversation = first.say("list students")["conversationId"]

    def retry():
        try:
            return second.invoke("top_up_now", {"project": "Apollo"}, key="k"), second.say("list courses")
        finally:
            connection.close()

    # The open transaction keeps their locks, as a handler that is still running does.
    with ThreadPoolExecutor(1) as pool, transaction.atomic(), connection.cursor() as cursor:
        first.invoke("top_up_now", {"project": "Apollo"}, key="k")
        first.say("list teachers")
        assert cursor.execute("SHOW lock_timeout").fetchone() == ("0",)
        assert [answer["code"] for answer in pool.submit(retry).result(timeout=30)] == ["STILL_RUNNING"] * 2
