"""Word indexes give the answers that a scan gives, and a read that is too slow is cut off."""

from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.models import Count
from django.test.utils import CaptureQueriesContext
from guardian.models import UserObjectPermission
from guardian.shortcuts import assign_perm

from intents.metadata.catalog import current_catalog
from intents.models import IntentResolver
from intents.resolution import resolve
from realms.lookup import indexes
from realms.lookup.search import find_rows, map_description
from realms.lookup.tables import Table
from realms.specs import RealmSpec
from realms.text.tokens import Sentence
from security.permissions.rows import Rows
from tests.shop.admin import CustomerAdmin, OrderAdmin
from tests.shop.asking import ask, caller, open_one, said, where
from tests.shop.models import Customer, Order, Product
from tests.shop.seed import user_with

pytestmark = pytest.mark.usefixtures("shop")


def execute(sql):
    with connection.cursor() as cursor:
        cursor.execute(sql)
        return cursor.description and cursor.fetchall()


def add_customers(count):
    people = (Customer(first_name="Ada", last_name=f"Filler{number}", city="New Lisbon") for number in range(count))
    Customer.objects.bulk_create(people)


def index(model, *paths):
    """Inside the test's transaction, where nothing can be built concurrently."""
    execute("SET CONSTRAINTS ALL IMMEDIATE")
    for one in indexes.indexes_for(model, paths):
        execute(one.definition("default").replace("CONCURRENTLY", "IF NOT EXISTS") + f"; ANALYZE {one.table}")


def found(queryset, words, **realm):
    table = Table(RealmSpec(name="att:test", model=queryset.model._meta.label_lower, **realm), Rows(queryset), "", "")
    return {match.description for match in map_description(table, words)}


def test_indexes_find_what_a_scan_finds_and_the_table_is_never_scanned():
    add_customers(2000)
    for first, last in [("Li", "Wu"), ("Siobhán", "O'Neil-Ray"), ("Дмитрий", "Орлов"), ("a.b@c.example", "Post")]:
        Customer.objects.create(first_name=first, last_name=last, city="Lisbon Falls")
    ada, user = Customer.objects.get(first_name="Ada", last_name="Quill"), user_with("granted")
    assign_perm("shop.view_customer", user, Customer.objects.exclude(first_name="José"))
    everyone, granted = Customer.objects.all(), caller(user).narrow(Customer.objects.all(), "shop.view_customer")
    counted, city = everyone.annotate(orders=Count("order")), {"value_field": "city"}
    joined = {"description_fields": ["number", "customer__last_name"]}
    cases = [
        *(
            (rows, words, {}, {"Ada Quill"})
            for rows in (everyone, counted, granted)
            for words in ("ada quill", "Ada Qiull")
        ),
        (everyone, str(ada.pk), {}, {"Ada Quill"}),
        (everyone, "Wu", {}, {"Li Wu"}),
        (everyone, "siobhan oneil", {}, {"Siobhán O'Neil-Ray"}),
        (everyone, "Орлав", {}, {"Дмитрий Орлов"}),
        (everyone, "A.B@c.example", {}, {"a.b@c.example Post"}),
        (everyone, "Nobody Atall", {}, set()),
        (everyone, "Jsoe Quil", {}, {"José Quill"}),
        (granted, "José", {}, set()),
        (granted, "Jsoe", {}, set()),
        (everyone, "Lisbon", city, {"Lisbon"}),
        (counted, "new lisbon", city, {"New Lisbon"}),
        (granted, "Lisbon Falls", city, {"Lisbon Falls"}),
        (granted, "Porto", city, set()),
        (Order.objects.all(), "N101 Quill", joined, {"N101 Quill"}),
    ]
    for rows, words, realm, expected in cases:
        assert found(rows, words, **realm) == expected, words

    index(Customer, "first_name", "last_name", "city")
    index(Order, "number")
    for rows, words, realm, expected in cases:
        with CaptureQueriesContext(connection) as captured:
            assert found(rows, words, **realm) == expected, words
        searches = [query["sql"] for query in captured if "usher_terms" in query["sql"]]
        assert searches
        for sql in searches if rows.model is Customer else ():
            plan = "\n".join(line for (line,) in execute(f"EXPLAIN {sql}"))
            # A word that nearly every row has is found soonest by reading the first few.
            assert "Seq Scan on shop_customer" not in plan or {"ada", "lisbon"} & set(words.lower().split()), words


def test_a_typo_beside_a_known_word_finds_the_row_among_many_with_either():
    names = [("Ada", "Other"), ("Other", "Brown")] * 150 + [("Ada", "Brown")]
    Customer.objects.bulk_create(Customer(first_name=first, last_name=last) for first, last in names)
    table = Table(RealmSpec(name="att:test", model="shop.customer"), Rows(Customer.objects.all()), "", "")
    hits = find_rows([table], Sentence("Ada Bronw"), known={0})[table]
    assert [match.description for hit in hits if hit.span == (0, 2) for match in hit.targets] == ["Ada Brown"]


def test_an_index_takes_any_text():
    index(Product, "notes")
    noise = "".join(chr(0x4E00 + number * 7919 % 20000) for number in range(5000))
    Product.objects.create(sku="E5", name="Long", notes=f"{noise} marker")
    assert Product.objects.extra(where=["usher_terms(notes) && '{marker}'"]).count() == 1


def test_a_grant_whose_key_no_longer_fits_is_ignored():
    user, ada = user_with("granted"), Customer.objects.first()
    grant = assign_perm("shop.view_customer", user, ada)
    UserObjectPermission.objects.bulk_create(
        [UserObjectPermission(user=user, permission=grant.permission, content_type=grant.content_type, object_pk="x")]
    )
    assert list(caller(user).rows(Customer)) == [ada]


def test_the_command_shows_builds_and_repairs(transactional_db):
    def run(*arguments):
        call_command("index_host_tables", *arguments, stdout=(out := StringIO()))
        return out.getvalue()

    assert run("--check") == "Nothing is missing.\n"
    add_customers(200)
    (city,) = indexes.indexes_for(Customer, ("city",))
    try:
        assert city.definition("default") in run("--min-rows=200")
        with pytest.raises(CommandError, match="--build"):
            run("--min-rows=200", "--check")
        assert "shop_customer.city is ready" in run("--min-rows=200", "--build")
        assert "api_token" not in run("--min-rows=200", "--check")

        # What a killed build leaves.
        execute(f"UPDATE pg_index SET indisvalid = false WHERE indexrelid = '{city.name}'::regclass")
        assert "shop_customer.city is invalid" in run("--min-rows=200")
        assert found(Customer.objects.all(), "Porto", value_field="city") == {"Porto"}
        assert run("--min-rows=200", "--build").endswith("Nothing is missing.\n")
    finally:
        for (name,) in execute("SELECT indexname FROM pg_indexes WHERE indexdef LIKE '%usher_terms%'"):
            execute(f"DROP INDEX {name}")


def test_a_slow_read_is_cut_off_once_a_request_and_says_so(monkeypatch, settings):
    settings.USHER = {**settings.USHER, "LOOKUP_TIMEOUT": 0.2}
    slow = ["(SELECT pg_sleep(30)) IS NOT NULL"]
    monkeypatch.setattr(OrderAdmin, "get_queryset", lambda self, request: Order.objects.extra(where=slow))
    monkeypatch.setattr(CustomerAdmin, "get_queryset", lambda self, request: Customer.objects.extra(where=slow))
    for request in [
        lambda: resolve(caller("boss").request, "open the customer Ada Quill"),
        lambda: ask("boss", "shop.order.list", said("customer", "Ada"), said("customer__city", "Porto")),
        lambda: open_one("boss", "shop.order.list", where("status", "open")),
        lambda: ask("boss", "shop.order.list", said("courier", "SWP", op="not_equals")),
    ]:
        with CaptureQueriesContext(connection) as captured:
            answer = request()
        assert "cut off" in str(answer.unresolved)
        assert sum("pg_sleep" in query["sql"] for query in captured) == 1
    assert execute("SHOW statement_timeout") == [("0",)]


def test_statements_are_bounded_whatever_the_resolvers_words_or_rows():
    def statements(sentence):
        current_catalog()
        request = caller("clerk").request
        with CaptureQueriesContext(connection) as captured:
            resolve(request, sentence, preview=True)
        # The host's mapper makes its own, for at most ten phrases.
        own = [query for query in captured if 'FROM "shop_courier" WHERE' not in query["sql"]]
        assert len(own) <= 60
        return len(captured)

    def names(count):
        return "orders of " + " ".join(f"Filler{number} Zorblat" for number in range(count))

    sentences = ["open the customer Ada", "shipped orders of Ada Quill", names(12)]
    add_customers(200)
    statements(sentences[1])  # Django reads content types once.
    before = list(map(statements, sentences))
    assert statements(names(40)) <= before[-1]

    add_customers(1000)
    page = IntentResolver.objects.filter(name="portal.Export").values().get()
    IntentResolver.objects.bulk_create(IntentResolver(**page | {"id": None, "name": f"copy{n}"}) for n in range(300))
    for sentence, count in zip(sentences, before, strict=True):
        assert statements(sentence) <= count, sentence
