"""Whatever a user types, every stored value in the answer is on a page of hers, and no hidden value changes it.

What she can see is learnt by opening her pages, and not from Usher. `USHER_TEST_SEEDS=100` tries more admins.
"""

import json
import os
import re
from contextlib import suppress
from random import Random

import pytest
from django.core.management import call_command

from intents.query.errors import InvalidQueryError
from intents.query.schema import Kind, Source
from intents.query.tree import Answer, Column, Function, Measure, Query, Sort, join
from tests.intents.query.helpers import result, texts
from tests.trust import generated
from tests.trust.hosts import DONORS, schema_of, serve, staff
from tests.trust.models import Donor, Gift, Sponsor

QUERY = """query($text: String!) { resolveIntent(text: $text) {
    status url confidence intent { name } parameters { name label operator value feedback } unresolved { text reason }
    clarification { question options { label } } alternatives { title url }
    result { summary rowCount columns { label } rows { value text url } }
} }"""
COLUMNS = {Donor: ("code", *generated.TEXTS), Sponsor: ("name", "email"), Gift: ("purpose", "memo")}
ABOUT_A_VALUE = {
    Donor: ("donors with {field} {value}", "open donor {value}", "add a donor with {field} {value}", "{value}"),
    Sponsor: ("donors with sponsor {value}", "add a donor with sponsor {value}", "how many donors does {value} have"),
    Gift: ("donors with a gift for {value}", "gifts with {field} {value}"),
}
ABOUT_A_FIELD = ("what is the {field} of donor {code}", "count donors by {field}", "top 2 donors by {field}")
PATHS = (
    *COLUMNS[Donor],
    "sponsor",
    *(join("sponsor", name) for name in COLUMNS[Sponsor]),
    *(join("gift", name) for name in COLUMNS[Gift]),
)
SENTENCES = 8


def stored():
    return [(row, name) for model, names in COLUMNS.items() for row in model.objects.order_by("pk") for name in names]


def value_of(row, name):
    return getattr(row, name).partition("@")[0].lower()


def on_her_pages(client):
    urls = ["", "add/", *(f"{key}/change/" for key in Donor.objects.values_list("pk", flat=True))]
    pages = (client.get(f"/admin/trust/donor/{url}") for url in urls)
    return " ".join(page.text.lower() for page in pages if page.status_code == 200)


def queryable(schema):
    """Every text that some query could show her, however well a sentence is understood."""
    for entity in schema.entities:
        for name, field in schema.fields(entity).items():
            if field.is_readable and field.kind in (Kind.TEXT, Kind.RELATION) and not field.is_many:
                some = schema.readable_rows(entity, name)
                for value in (getattr(row, name) for row in (schema.rows(entity) if some is None else some)):
                    yield value if field.kind is Kind.TEXT else schema.name_of(Source(entity, name), value)


def results(schema):
    """Every field as a column, a group, an order and a measure, whether or not a sentence could ask for it."""
    found = {}
    for path in PATHS:
        shapes = {
            "column": {"columns": (Column(path),)},
            "group": {"columns": (Measure(),), "groups": (Column(path),)},
            "order": {"columns": (Column(),), "order": (Sort(Column(path)),)},
            "ranking": {"order": (Sort(Column(path), is_descending=True),), "limit": 1},
            "measure": {"columns": (Measure(Function.GREATEST, path),)},
        }
        for name, shape in shapes.items():
            with suppress(InvalidQueryError):
                found[path, name] = texts(result(schema, Query(DONORS, purpose=Answer(), **shape)))
    return found


def change(hidden, ways, random):
    """Keeps what her list tells her: a searched field, a mask's last letters, and the order of a column that sorts."""
    others = sorted(generated.word(random).lower() for _cell in hidden)
    for (row, name), other in zip(sorted(hidden, key=lambda cell: value_of(*cell)), others, strict=True):
        old, way = value_of(row, name), ways.get(name)
        new = other[:-4] + old[-4:] if way == "mask" or name == "name" else generated.mirrored(old)
        if way != "searched":
            type(row).objects.filter(pk=row.pk).update(**{name: getattr(row, name).lower().replace(old, new)})


def sentences(random, hidden, shown):
    """Hidden values are typed whole, or with a slip that Usher would correct."""
    code = Donor.objects.filter(is_sealed=False).first().code
    for row, name in [*random.sample(hidden, SENTENCES), *random.sample(shown, 2)]:
        value, field = value_of(row, name).title(), name.replace("_", " ")
        yield random.choice(ABOUT_A_VALUE[type(row)]).format(field=field, value=random.choice([value, value[:-1]]))
    for text, name in zip(ABOUT_A_FIELD, random.sample([*generated.TEXTS, "sponsor"], 3), strict=True):
        yield text.format(field=name.replace("_", " "), code=code)
    yield f"open donor {code[:-1]}"


@pytest.mark.parametrize("seed", range(int(os.environ.get("USHER_TEST_SEEDS", "4"))))
def test_hidden_values_are_neither_shown_nor_used(settings, api, seed):
    random = Random(seed)
    ways, rows, sponsors = generated.choose(random, seed)
    generated.add_rows(random)
    serve(settings, {Donor: generated.donor_admin(ways, rows, sponsors), Sponsor: {"search_fields": ["email"]}})
    call_command("reindex_resolvers", verbosity=0)
    user = staff("view_donor", "view_gift", *(["add_donor", "change_donor"] if seed % 5 else []))
    client = api(user)

    pages = on_her_pages(client)
    hidden = [cell for cell in stored() if value_of(*cell) not in pages]
    assert not [value for value in queryable(schema_of(user)) if value.lower() not in pages]
    computed = results(schema_of(user))
    assert {shape for path, shape in computed if path == "code"} == {"column", "group", "order", "ranking", "measure"}
    assert not [
        (key, cell) for key, rows in computed.items() for cell in hidden if value_of(*cell) in str(rows).lower()
    ]

    typed = list(sentences(random, hidden, [cell for cell in stored() if cell not in hidden]))
    answers = {text: client.run(QUERY, text=text) for text in typed}
    for text, answer in answers.items():
        said = json.dumps(answer).lower()
        assert "errors" not in answer, text
        assert not [value for cell in hidden if (value := value_of(*cell)) in said and value not in text.lower()], text
    assert re.search(r"/donor/\d+/change/", str(answers[typed[-1]])), "what she sees is found"

    change(hidden, ways, random)
    assert results(schema_of(user)) == computed
    assert {text: client.run(QUERY, text=text) for text in typed} == answers
