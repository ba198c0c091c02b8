from django.contrib import admin
from django.db.models import Sum

from . import models

admin.site.register(models.Cause)
admin.site.register(
    models.Funder, list_display=["registered_name", "sector"], list_filter=["sector"], search_fields=["registered_name"]
)


class DiscreetAdmin(admin.ModelAdmin):
    """A fundraiser sees the supporters in his care. The finance desk sees all but the confidential ones."""

    to_supporter = ""
    list_per_page = 50

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        lookup, value = (
            ("steward", request.user) if request.user.has_perm("giving.add_supporter") else ("is_confidential", False)
        )
        return rows.filter(**{self.to_supporter + lookup: value})


class GiftSizeFilter(admin.SimpleListFilter):
    title = "size"
    parameter_name = "band"

    def lookups(self, request, model_admin):
        return [("maj", "Major gifts"), ("std", "Everyday gifts")]

    def queryset(self, request, queryset):
        bounds = {"maj": {"amount_gbp__gte": 1000}, "std": {"amount_gbp__lt": 1000}}
        return queryset.filter(**bounds.get(self.value(), {}))


class MandateInline(admin.TabularInline):
    model = models.Mandate
    extra = 0


@admin.register(models.Supporter)
class SupporterAdmin(DiscreetAdmin):
    list_display = ["urn", "family_name", "given_name", "town", "date_joined", "ok_to_email"]
    list_filter = ["town", "causes", "is_volunteer", "ok_to_email", "steward", "date_joined"]
    search_fields = ["=urn", "given_name", "family_name", "^postcode"]
    inlines = [MandateInline]


@admin.register(models.Appeal)
class AppealAdmin(admin.ModelAdmin):
    list_display = ["code", "headline", "launch_date", "target_amount", "raised"]
    list_filter = ["is_active", "launch_date"]
    search_fields = ["code", "headline"]

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(income=Sum("donation__amount_gbp", default=0))

    @admin.display(description="total raised", ordering="income")
    def raised(self, appeal):
        return f"£{appeal.income:,.0f}"


@admin.register(models.Donation)
class DonationAdmin(DiscreetAdmin):
    to_supporter = "supporter__"
    list_display = ["receipt_no", "supporter", "amount_gbp", "appeal", "payment_method", "received_at", "thanked"]
    list_filter = [
        GiftSizeFilter,
        "appeal",
        "payment_method",
        "ga_flag",
        "thanked",
        ("banked_on", admin.EmptyFieldListFilter),
        "supporter__town",
    ]
    list_select_related = ["supporter", "appeal"]
    search_fields = ["receipt_no", "supporter__given_name", "supporter__family_name", "dedication"]
    autocomplete_fields = ["supporter"]
    date_hierarchy = "received_at"
    actions = ["mark_thanked"]

    @admin.action(description="Mark selected donations as thanked", permissions=["change"])
    def mark_thanked(self, request, queryset):
        queryset.update(thanked=True)


@admin.register(models.Mandate)
class MandateAdmin(DiscreetAdmin):
    to_supporter = "payer__"
    list_display = ["bacs_ref", "payer", "instalment", "per_year", "standing", "next_collection"]
    list_filter = ["standing", "per_year", "next_collection"]
    search_fields = ["bacs_ref", "payer__family_name"]
    raw_id_fields = ["payer"]
    actions = ["pause"]

    @admin.action(description="Pause selected direct debits", permissions=["change"])
    def pause(self, request, queryset):
        queryset.update(standing="PAUSED", next_collection=None)


@admin.register(models.GrantApplication)
class GrantApplicationAdmin(admin.ModelAdmin):
    list_display = ["project_title", "funder", "stage", "amount_requested", "deadline", "written_by"]
    list_filter = ["stage", "funder", "funder__sector", "written_by", "approved_by", "deadline"]
    search_fields = ["project_title", "funder__registered_name"]
