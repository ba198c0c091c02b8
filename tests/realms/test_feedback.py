import pytest

from realms.models import Realm
from tests.shop.asking import ask, everything_in, form_of, labels, listed, open_one, said, where
from tests.shop.models import Customer

pytestmark = pytest.mark.usefixtures("shop")


def set_feedback(realm, feedback):
    assert Realm.objects.filter(name=realm).update(feedback=feedback)


def test_each_mode_shows_its_own_thing_and_opens_the_same_page():
    for feedback, shown in {
        "extracted_description": ("lamp", None),
        "mapped_description": ("Brass Lamp Deluxe", None),
        "mapped_value": ("A/1_x", "A/1_x"),
    }.items():
        set_feedback("att:shop.product", feedback)
        answer = ask("clerk", "shop.order.insert", said("product", "lamp"))
        assert [(argument.feedback, argument.public_value) for argument in answer.arguments] == [shown]
        assert form_of(answer)["product"].value() == "A/1_x"


def test_a_protected_description_appears_nowhere(caplog):
    caplog.set_level("DEBUG", "usher")
    set_feedback("att:shop.customer", "extracted_description")
    Customer.objects.filter(first_name="José").update(last_name="Quill Ferreira")

    several = ask("clerk", "shop.customer.display", said("_record", "Mina"))
    by_column = ask("clerk", "shop.customer.list", said("last_name", "Ferreira"))
    answers = [
        several,
        by_column,
        ask("clerk", "shop.customer.display", said("_record", "Ada")),
        ask("clerk", "shop.customer.list", said("last_name", "Ferreira", op="not_equals")),
        ask("clerk", "office:shop.customer.list", said("last_name", "Ferreira", op="not_equals")),
        ask("clerk", "shop.order.insert", said("customer", "Mina")),
        # An order's description quotes its customer's.
        ask("clerk", "shop.order.display", said("_record", "N101")),
        open_one("clerk", "shop.order.list", where("status", "open")),
    ]

    assert (labels(several), "more detail" in several.clarification.question) == ([], True)
    assert [customer.first_name for customer in listed(by_column)] == ["José"]
    assert len(listed(answers[3])) == len(listed(answers[4])) == 3
    for told in [*map(everything_in, answers), caplog.text]:
        assert "Quill" not in told
        assert "Park" not in told


def test_a_protected_domain_lists_no_descriptions():
    set_feedback("dom:Finish", "extracted_description")
    answer = ask("clerk", "portal.EditProduct", said("product", "rug"), said("finish", "dull"))
    assert "finish=m" in answer.url
    assert "Matte" not in everything_in(answer)
