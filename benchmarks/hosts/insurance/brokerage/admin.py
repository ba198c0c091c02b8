from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import models


class OwnBookAdmin(admin.ModelAdmin):
    """An agent sees only her own book of business. Back-office staff see every row."""

    agent_path = "agent"
    list_per_page = 25

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request)
        agent = getattr(request.user, "agent", None)
        return rows if agent is None or request.user.is_superuser else rows.filter(**{self.agent_path: agent})


@admin.register(models.Insurer)
class InsurerAdmin(admin.ModelAdmin):
    list_display = ["name", "country", "rating", "commission_rate", "on_panel"]
    list_filter = ["on_panel", "rating", "country"]
    search_fields = ["name"]


@admin.register(models.Agent)
class AgentAdmin(admin.ModelAdmin):
    list_display = ["last_name", "first_name", "office", "hired_on", "is_active"]
    list_filter = ["office", "is_active"]
    search_fields = ["first_name", "last_name"]


@admin.register(models.Extra)
class ExtraAdmin(admin.ModelAdmin):
    list_display = ["name", "price"]
    search_fields = ["name"]


@admin.register(models.Policyholder)
class PolicyholderAdmin(OwnBookAdmin):
    list_display = ["name", "kind", "city", "email", "phone", "agent", "joined_on"]
    list_filter = ["kind", "agent", "city", "marketing_consent", "joined_on", ("email", admin.EmptyFieldListFilter)]
    list_select_related = ["agent"]
    search_fields = ["name", "email", "phone"]
    readonly_fields = ["joined_on"]


@admin.register(models.Policy)
class PolicyAdmin(OwnBookAdmin):
    list_display = ["number", "policyholder", "product", "insurer", "status", "start_date", "end_date", "premium"]
    list_filter = ["status", "product", "insurer", "agent", "auto_renew", "extras", "end_date"]
    search_fields = ["number", "policyholder__name"]
    autocomplete_fields = ["policyholder"]
    filter_horizontal = ["extras"]
    date_hierarchy = "start_date"


@admin.register(models.Claim)
class ClaimAdmin(OwnBookAdmin):
    agent_path = "policy__agent"
    list_display = ["reference", "policy", "cause", "status", "incident_date", "reported_at", "amount", "handler"]
    list_filter = ["status", "cause", "fraud_suspected", "handler", "policy__product", "policy__insurer", "reported_at"]
    list_select_related = ["policy", "handler"]
    search_fields = ["reference", "policy__number", "policy__policyholder__name", "description"]
    autocomplete_fields = ["policy"]
    date_hierarchy = "reported_at"
    actions = ["refer"]

    @admin.action(description="Refer to the fraud team", permissions=["change"])
    def refer(self, request: HttpRequest, queryset: QuerySet[models.Claim]) -> None:
        queryset.update(fraud_suspected=True, status="UNDER_REVIEW")


@admin.register(models.Payment)
class PaymentAdmin(OwnBookAdmin):
    agent_path = "policy__agent"
    list_display = ["reference", "policy", "amount", "method", "status", "date", "reconciled"]
    list_filter = ["status", "method", "reconciled", "date"]
    search_fields = ["reference", "policy__number", "policy__policyholder__name"]
    raw_id_fields = ["policy"]
    date_hierarchy = "date"
    actions = ["reconcile"]

    @admin.action(description="Reconcile selected payments", permissions=["change"])
    def reconcile(self, request: HttpRequest, queryset: QuerySet[models.Payment]) -> None:
        queryset.update(reconciled=True)
