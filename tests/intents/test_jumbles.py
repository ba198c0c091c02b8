"""Random strings of cue words and values. `USHER_TEST_SEEDS=100` tries more of them."""

import json
import os
from random import Random

import pytest

from intents.language.grammar import expand
from intents.language.languages import get_language
from tests.shop.models import Customer, Order, Warehouse
from tests.trust.test_hidden_values import QUERY

SCHEMA = "orders customers products couriers vouchers city region price quantity paid status owner token name due stock"
VALUES = """Ada Quill Mina Lisbon gold shipped N101 Fragile 1 50 $3.5 2025 March 03/04 13/13 9999-12-31 1e99 a@b.co
    " ' : - & 's over newest German Zorb"""
NEAR_MISSES = "Oswal Veil Troms Southmor hush N10 Hillto"
HIDDEN = ("oswald", "tromsø", "southmoor", "hush-", "n104", "hilltop", "zelda")
"""What the clerk cannot see. None of it is ever typed."""


def jumbles(random, language):
    cues = [text for pattern in get_language(language).wording.cues.values() for text in expand(pattern)[:2]]
    pools = [cues, cues, SCHEMA.split(), SCHEMA.split(), VALUES.split(), NEAR_MISSES.split()]
    for _sentence in range(40):
        yield " ".join(random.choice(random.choice(pools)) for _word in range(random.randint(1, 8)))


@pytest.mark.parametrize("seed", range(int(os.environ.get("USHER_TEST_SEEDS", "2"))))
def test_no_jumble_crashes_a_stage_or_shows_what_is_hidden(shop, api, caplog, settings, seed):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "assistant.middleware.CommandBarMiddleware"]
    clerk = api("clerk")
    answers = {text: clerk.run(QUERY, text=text) for text in jumbles(Random(seed), ("en", "es")[seed % 2])}
    pages = {}
    for text, answer in answers.items():
        assert "errors" not in answer, text
        assert not [word for word in HIDDEN if word in json.dumps(answer, ensure_ascii=False).lower()], text
        if (url := answer["data"]["resolveIntent"]["url"] or "").startswith(("/stock/", "/office/")):
            pages[url] = text
    assert pages, "nothing was understood, so nothing could leak"
    assert [text for url, text in pages.items() if clerk.get(url).status_code != 200] == []
    # A stage that raises is contained, so only the log would show it.
    assert [record.exc_text or record.getMessage() for record in caplog.records if record.exc_info] == []

    # Nor does a count, an order or a choice of reading give a hidden row away.
    Order.objects.filter(number="N104").delete()
    Customer.objects.filter(owner="zelda").delete()
    Warehouse.objects.filter(keeper="zelda").delete()
    for text in pages.values():
        assert clerk.run(QUERY, text=text) == answers[text], text
