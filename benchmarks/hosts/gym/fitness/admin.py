from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import models


class TrainerScopedAdmin(admin.ModelAdmin):
    """A trainer sees the rows that lead to her through `trainer_field`. Other staff see all."""

    trainer_field: str
    list_per_page = 25

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request)
        trainer = getattr(request.user, "trainer", None)
        return rows.filter(**{self.trainer_field: trainer}) if trainer else rows


class ArrearsFilter(admin.SimpleListFilter):
    title = "account"
    parameter_name = "account"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, str]]:
        return [("arrears", "In arrears"), ("paid", "Paid up")]

    def queryset(self, request: HttpRequest, queryset: QuerySet) -> QuerySet:
        conditions = {"arrears": {"balance_due__gt": 0}, "paid": {"balance_due": 0}}
        return queryset.filter(**conditions.get(self.value() or "", {}))


@admin.register(models.Club)
class ClubAdmin(admin.ModelAdmin):
    list_display = ["name", "city", "opened_on", "has_pool"]
    list_filter = ["city", "has_pool"]
    search_fields = ["name", "city"]


@admin.register(models.Plan)
class PlanAdmin(admin.ModelAdmin):
    list_display = ["name", "monthly_fee", "minimum_term", "on_sale"]
    list_filter = ["on_sale"]
    search_fields = ["name"]


@admin.register(models.Activity)
class ActivityAdmin(admin.ModelAdmin):
    list_display = ["name", "intensity"]
    list_filter = ["intensity"]
    search_fields = ["name"]


@admin.register(models.Trainer)
class TrainerAdmin(admin.ModelAdmin):
    list_display = ["name", "club", "contract", "hourly_rate", "hired_on", "first_aider"]
    list_filter = ["club", "contract", "first_aider", "activities"]
    search_fields = ["name"]
    filter_horizontal = ["activities"]


@admin.register(models.Member)
class MemberAdmin(TrainerScopedAdmin):
    trainer_field = "personal_trainer"
    list_display = ["number", "first_name", "last_name", "club", "plan", "status", "joined_on", "balance_due"]
    list_filter = [
        "status",
        "club",
        "plan",
        ("personal_trainer", admin.RelatedOnlyFieldListFilter),
        ArrearsFilter,
        "waiver_signed",
        "contract_ends",
        ("email", admin.EmptyFieldListFilter),
    ]
    search_fields = ["=number", "first_name", "last_name", "email", "phone"]
    date_hierarchy = "joined_on"
    actions = ["freeze", "write_off"]

    @admin.action(description="Freeze selected memberships", permissions=["change"])
    def freeze(self, request: HttpRequest, queryset: QuerySet[models.Member]) -> None:
        queryset.update(status="FROZEN")

    @admin.action(description="Write off the balance", permissions=["change"])
    def write_off(self, request: HttpRequest, queryset: QuerySet[models.Member]) -> None:
        queryset.update(balance_due=0)


@admin.register(models.GymClass)
class GymClassAdmin(TrainerScopedAdmin):
    trainer_field = "trainer"
    list_display = ["activity", "date", "start_time", "club", "trainer", "duration", "capacity", "is_cancelled"]
    list_filter = ["club", "activity", ("trainer", admin.RelatedOnlyFieldListFilter), "is_cancelled"]
    list_select_related = ["activity", "club", "trainer"]
    search_fields = ["activity__name", "trainer__name"]
    date_hierarchy = "date"


@admin.register(models.Booking)
class BookingAdmin(admin.ModelAdmin):
    list_display = ["reference", "member", "gym_class", "status", "channel", "booked_at"]
    list_filter = ["status", "channel", "gym_class__club", "gym_class__activity", "gym_class__date", "booked_at"]
    list_per_page = 25
    search_fields = ["=reference", "member__first_name", "member__last_name"]
    autocomplete_fields = ["member", "gym_class"]


@admin.register(models.Equipment)
class EquipmentAdmin(admin.ModelAdmin):
    list_display = ["asset_tag", "name", "club", "condition", "purchased_on", "purchase_price", "next_service"]
    list_filter = ["club", "category", "condition", "manufacturer", "leased", "next_service"]
    list_per_page = 25
    search_fields = ["asset_tag", "name", "manufacturer"]
