from intents.resolution import resolve
from realms.lookup.search import find_rows
from realms.lookup.tables import Table
from realms.specs import RealmSpec
from realms.text.tokens import Sentence
from security.permissions.rows import Rows
from tests.shop.admin import ProductAdmin
from tests.shop.asking import caller
from tests.shop.models import Customer, Product


def test_a_queryset_that_postgresql_rejects_costs_only_its_own_resolvers(shop, monkeypatch, caplog):
    broken = Product.objects.extra(where=["nowhere = 1"])
    tables = [
        Table(RealmSpec(name="att:test", model=rows.model._meta.label_lower), Rows(rows), "", "")
        for rows in (broken, Customer.objects.all())
    ]
    assert [bool(hits) for hits in find_rows(tables, Sentence("Ada Quill Wool Rug")).values()] == [False, True]

    monkeypatch.setattr(ProductAdmin, "get_queryset", lambda self, request: broken.all())
    answer = resolve(caller("clerk").request, "shipped orders of Ada Quill")
    assert {argument.slot.name for argument in answer.arguments} == {"status", "customer"}
    assert resolve(caller("clerk").request, "delete the product Wool Rug").url is None
    assert "nowhere" in caplog.text
