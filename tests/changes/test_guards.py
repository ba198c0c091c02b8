"""The setting, the operators' rules, and all that can happen between a card and its Confirm."""

from datetime import timedelta

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission, User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from guardian.shortcuts import assign_perm

from assistant.functions.calls import expire_overdue
from assistant.models import ChangeRule, FunctionCall
from demo.models import Enrollment
from intents.models import IntentResolver
from intents.query.tree import Delete, RunAction
from realms.models import Realm
from security.models import PERFORM_ACTIVITY, Activity
from tests.changes.commands import Commander, setting, table, where
from tests.shop.models import Customer, Order

OPEN = where("status", "open")


def test_with_the_setting_off_a_command_offers_the_page(clerk, settings):
    card = clerk.card(Order, OPEN, setting(status="shipped"))
    settings.USHER = {"RATE_LIMIT": None}
    assert "turned off" in clerk.failure(card)
    turn = clerk.order(Order, OPEN, setting(status="shipped"))
    assert (turn["calls"], "turned off" in turn["reply"]) == ([], True)
    assert {order.number for order in clerk.run.__self__.get(turn["url"]).context["cl"].result_list} == {"N101", "N103"}


def n103():
    return Order.objects.filter(number="N103")


def her():
    return User.objects.get(username="clerk")


MEANWHILE = {
    "changed": (lambda: n103().update(due_on=None), "“N103 for Mina Park”: It has been changed"),
    "locked": (lambda: n103().update(is_locked=True), "“N103 for Mina Park”: You do not have permission"),
    "deleted": (lambda: n103().delete(), "“order”: It is no longer available"),
    "hidden": (lambda: Customer.objects.filter(last_name="Park").update(owner="zelda"), "“order”: It is no longer"),
    "revoked": (lambda: her().user_permissions.remove(Permission.objects.get(codename="change_order")), "permission"),
    "no longer staff": (lambda: User.objects.update(is_staff=False), "no longer available"),
    "switched off": (lambda: ChangeRule.objects.create(target="shop.order:edit", is_enabled=False), "cannot be made"),
    "page restricted": (
        lambda: IntentResolver.objects.filter(program="entity_manager").update(permission="auth.add_user"),
        "permission",
    ),
}


@pytest.mark.parametrize("event", MEANWHILE)
def test_nothing_is_written_after_a_change_or_a_revocation(clerk, event):
    happen, reason = MEANWHILE[event]
    card = clerk.card(Order, OPEN, setting(quantity=5))
    happen()
    before = table(Order)
    assert reason in clerk.failure(card)
    assert table(Order) == before
    assert FunctionCall.objects.get().change_rows is None


@pytest.mark.parametrize("purpose", [RunAction("ship"), Delete()], ids=["action", "delete"])
def test_nor_does_an_action_or_a_deletion_go_ahead(clerk, customize, purpose):
    @admin.action(permissions=["change"])
    def ship(model_admin, request, rows):
        rows.update(status="shipped")

    customize(Order, actions=[ship])
    target = "shop.order:delete" if purpose == Delete() else "shop.order:action:ship"
    for happen, reason in [
        *(MEANWHILE[event] for event in ("changed", "deleted", "hidden", "no longer staff")),
        (lambda: her().user_permissions.remove(*Permission.objects.exclude(codename="view_order")), "permission"),
        (lambda: ChangeRule.objects.create(target=target, is_enabled=False), "cannot be made"),
    ]:
        with transaction.atomic():
            card = clerk.card(Order, OPEN, purpose)
            happen()
            before = table(Order)
            assert reason in clerk.failure(card)
            assert table(Order) == before
            transaction.set_rollback(True)


@pytest.mark.parametrize("happen", [QuerySet.delete, lambda rows: rows.update(owner="zelda")], ids=["gone", "hidden"])
def test_a_related_row_that_she_has_lost_by_then_is_not_set(clerk, happen):
    spare = Customer.objects.create(first_name="Ivo", last_name="Spare", owner=n103().get().customer.owner)
    card = clerk.card(Order, OPEN, setting(customer=spare.pk))
    happen(Customer.objects.filter(pk=spare.pk))
    before = table(Order)
    assert "no longer available" in clerk.failure(card)
    assert table(Order) == before


def test_a_card_is_hers_alone_holds_its_rows_and_expires(clerk, boss):
    card = clerk.card(Order, OPEN, setting(quantity=5))
    assert boss.press(card)["code"] == "NOT_FOUND"
    Order.objects.filter(number="N102").update(status="open")
    done = clerk.press(card)
    assert sorted(Order.objects.filter(quantity=5).values_list("number", flat=True)) == ["N101", "N103"]

    before = table(Order)
    assert clerk.press(clerk.card(Order, OPEN, Delete()), "cancel")["status"] == "CANCELLED"
    card = clerk.card(Order, OPEN, Delete())
    long_ago = timezone.now() - timedelta(days=2)
    FunctionCall.objects.update(expires_at=long_ago, settled_at=long_ago)
    assert (clerk.press(card)["status"], clerk.undo(done)["code"], table(Order)) == ("EXPIRED", "FORBIDDEN", before)
    expire_overdue()
    assert not FunctionCall.objects.filter(change_rows__isnull=False)


def test_a_protected_name_is_on_no_card(clerk):
    Realm.objects.filter(name__in=["att:shop.customer", "att:shop.customer.city"]).update(
        feedback="extracted_description"
    )
    done = clerk.do(Customer, where("", Customer.objects.get(first_name="Ada").pk), setting(city="Faro"))
    stored = str(list(FunctionCall.objects.values()))
    assert not any(word in f"{done} {stored}" for word in ("Ada", "Quill", "Lisbon"))
    assert (done["change"]["canUndo"], Customer.objects.get(first_name="Ada").city) == (False, "Faro")


def test_an_operator_restricts_a_change_in_the_admin(indexed_school, api):
    operator, user = api("admin"), User.objects.create(username="bursar", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename="change_enrollment"))
    activity = Activity.objects.create(entity_name="Payments", activity_name="Record")
    rule = {"target": "school.enrollment:action:mark_paid", "is_enabled": "on", "activity": activity.pk}
    page = "/admin/usher_assistant/changerule/add/"
    assert operator.post(page, rule | {"target": "school.enrollment:action:other"}).status_code == 200
    assert operator.post(page, rule).status_code == 302

    bursar, one = Commander(api(user).run), where("", Enrollment.objects.filter(is_paid=False).first().pk)
    assert "permission" in bursar.refusal(Enrollment, one, RunAction("mark_paid"))
    assert bursar.card(Enrollment, one, setting(is_paid=True))
    assign_perm(PERFORM_ACTIVITY, user, activity)
    assert (
        bursar.do(Enrollment, one, RunAction("mark_paid"))["response"]["message"] == "1 enrollment was marked as paid."
    )
