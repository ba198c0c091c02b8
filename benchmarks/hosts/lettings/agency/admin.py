from django.contrib import admin
from django.db.models import Count

from . import models

admin.site.register(models.Amenity)


class PortfolioAdmin(admin.ModelAdmin):
    """A negotiator sees the properties that she manages, and what belongs to them."""

    negotiator_path = "unit__negotiator"

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        if request.user.has_perm("agency.add_unit") and not request.user.is_superuser:
            return rows.filter(**{self.negotiator_path: request.user})
        return rows


class BalanceFilter(admin.SimpleListFilter):
    title = parameter_name = "balance"

    def lookups(self, request, model_admin):
        return [("behind", "In arrears"), ("clear", "Up to date")]

    def queryset(self, request, queryset):
        lookup = {"behind": "arrears__gt", "clear": "arrears"}.get(self.value())
        return queryset.filter(**{lookup: 0}) if lookup else queryset


@admin.register(models.Landlord)
class LandlordAdmin(admin.ModelAdmin):
    list_display = ["full_name", "phone", "lives_abroad", "commission", "properties"]
    list_filter = ["lives_abroad"]
    search_fields = ["full_name", "phone"]

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(unit_count=Count("unit"))

    @admin.display(ordering="unit_count")
    def properties(self, landlord):
        return landlord.unit_count


@admin.register(models.Unit)
class UnitAdmin(PortfolioAdmin):
    negotiator_path = "negotiator"
    list_display = ["ref", "address", "district", "kind", "bedrooms", "area_sqm", "rent", "owner"]
    list_filter = ["kind", "district", "bedrooms", "furnished", "pets_allowed", "amenities"]
    search_fields = ["ref", "address", "owner__full_name"]
    filter_horizontal = ["amenities"]

    @admin.display(description="monthly rent", ordering="rent_pcm")
    def rent(self, unit):
        return f"£{unit.rent_pcm:,}"


@admin.register(models.Tenant)
class TenantAdmin(admin.ModelAdmin):
    list_display = ["surname", "forename", "mobile", "employment", "annual_income"]
    list_filter = ["employment", ("mobile", admin.EmptyFieldListFilter)]
    search_fields = ["forename", "surname", "mobile"]


@admin.register(models.TenancyAgreement)
class TenancyAgreementAdmin(PortfolioAdmin):
    list_display = ["id", "unit", "tenant", "start_date", "end_date", "deposit", "arrears", "signed"]
    list_filter = [BalanceFilter, "signed", "end_date", "unit__district"]
    search_fields = ["unit__address", "tenant__forename", "tenant__surname"]
    autocomplete_fields = ["unit", "tenant"]
    date_hierarchy = "start_date"
    actions = ["write_off_arrears"]

    @admin.action(description="Write off arrears", permissions=["change"])
    def write_off_arrears(self, request, queryset):
        queryset.update(arrears=0)


@admin.register(models.Contractor)
class ContractorAdmin(admin.ModelAdmin):
    list_display = ["business_name", "trade", "hourly_rate"]
    list_filter = ["trade"]


@admin.register(models.RepairRequest)
class RepairRequestAdmin(PortfolioAdmin):
    list_display = ["id", "summary", "unit", "reported", "stage", "severity", "contractor", "cost"]
    list_filter = ["stage", "severity", "contractor", "reported"]
    list_select_related = ["unit", "contractor"]
    search_fields = ["summary", "unit__address"]
    autocomplete_fields = ["unit"]
    actions = ["escalate"]

    @admin.action(description="Escalate to emergency", permissions=["change"])
    def escalate(self, request, queryset):
        queryset.update(severity=models.RepairRequest.Severity.EMERGENCY)
