from decimal import Decimal
from types import ModuleType

import pytest
from django.contrib import admin
from django.contrib.admin.sites import all_sites
from django.core.management import call_command
from django.urls import path

from intents.enums import Operator
from intents.query.errors import InvalidQueryError
from intents.query.tree import CompareQuery, Query
from intents.query.values import to_json
from tests.intents.query.helpers import COUNT, entity, measure, result, schema_of, texts, where
from tests.shop.models import Payment
from tests.shop.seed import user_with

LARGE = Decimal("12345678901234567.89")


@pytest.fixture
def ledger(db, settings):
    site, urls = admin.AdminSite("ledger"), ModuleType("ledger")
    site.register(Payment)
    urls.urlpatterns = [path("ledger/", site.urls)]
    settings.ROOT_URLCONF = urls
    call_command("generate_intent_metadata", "shop.payment", verbosity=0)
    yield site.get_model_admin(Payment)
    all_sites.discard(site)


def test_amounts_in_different_currencies_are_never_added(ledger):
    for amount, currency in [(LARGE, "EUR"), (Decimal("0.02"), "EUR"), (5, "USD")]:
        Payment.objects.create(amount=amount, currency=currency, fee=1)
    schema = schema_of(user_with("treasurer", "view_payment"))
    payments, total = entity(schema, "payment"), (measure("sum", "amount"),)

    rows = result(schema, Query(payments, columns=total)).rows(5)
    assert [[to_json(cell.value) for cell in row] for row in rows] == [["EUR", "12345678901234567.91"], ["USD", 5]]
    assert texts(result(schema, Query(payments, where("currency", "equals", "USD"), total))) == [["5.00"]]
    others = Query(payments, columns=(measure("sum", "fee"), measure("sum", "attempts")))
    assert texts(result(schema, others)) == [["3.00", "3"]]
    Payment.objects.filter(currency="USD").update(fee_currency="GBP")
    assert texts(result(schema, others)) == [["EUR", "2.00", "2"], ["GBP", "1.00", "1"]]

    above = CompareQuery("amount", Operator.GREATER, Query(payments, columns=(measure("average", "amount"),)))
    with pytest.raises(InvalidQueryError, match="different currencies"):
        result(schema, Query(payments, above, (COUNT,))).rows(1)
    ledger.fields = ["amount"]
    with pytest.raises(InvalidQueryError, match="different currencies"):
        result(schema_of("treasurer"), Query(payments, columns=total)).rows(1)
