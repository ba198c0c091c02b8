"""For any grants, "may she?", "which rows?", guardian and the admin's own hooks agree."""

from django.contrib.auth.models import Group, User
from django.db import transaction
from guardian.shortcuts import assign_perm
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from security.permissions.admin_pages import may_open, openable_rows
from security.specs import ACTIONS, ActivityType, SecuritySpec
from tests.shop.admin import office, stock
from tests.shop.asking import caller
from tests.shop.models import Product
from tests.shop.seed import user_with

SKUS = ["A/1_x", "B,2", "C3"]
GRANTS = st.lists(
    st.tuples(st.sampled_from(["view", "change", "delete"]), st.sampled_from([None, *SKUS, *SKUS]), st.booleans()),
    max_size=5,
)
HOOKS = {
    ActivityType.DISPLAY: "has_view_or_change_permission",
    ActivityType.UPDATE: "has_change_permission",
    ActivityType.DELETE: "has_delete_permission",
}


@settings(max_examples=30, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(grants=GRANTS, is_active=st.sampled_from([True, True, True, False]))
def test_may_and_rows_agree(shop, grants, is_active):
    with transaction.atomic():
        user, role = user_with("u", is_active=is_active), Group.objects.create(name="role")
        user.groups.add(role)
        for action, sku, is_roles in grants:
            assign_perm(f"shop.{action}_product", role if is_roles else user, sku and Product.objects.get(pk=sku))
        _check(caller(User.objects.get(pk=user.pk)), grants if is_active else [])
        transaction.set_rollback(True)


def _check(she, grants):
    products = list(Product.objects.all())
    for activity, hook in HOOKS.items():
        action = ACTIONS[activity]
        enough = {action, "change"} if action == "view" else {action}
        expected = {p for p in products for held, sku, _ in grants if held in enough and sku in (None, p.pk)}

        assert set(she.rows(Product, f"shop.{action}_product")) == expected
        assert she.may(SecuritySpec(transaction_name="shop.product", standard_activity_type=activity)) == bool(expected)
        for site in (stock, office):
            model_admin = site.get_model_admin(Product)
            opens = {p for p in model_admin.get_queryset(she.request) if getattr(model_admin, hook)(she.request, p)}
            assert set(openable_rows(she, model_admin, activity).among(p.pk for p in products)) == opens
            assert opens <= expected
            assert may_open(she, model_admin, activity) or not opens
