from django.contrib import admin
from django.db.models import Count

from . import models

admin.site.register(models.Site, list_display=["name", "supervisor"])
admin.site.register(models.Qualification)


class ScopedAdmin(admin.ModelAdmin):
    """A supervisor sees his own operating centres. The workshop sees all but head office."""

    to_site = "site"
    list_per_page = 25

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        if request.user.is_superuser:
            return rows
        if request.user.has_perm("transport.change_driver"):
            return rows.filter(**{f"{self.to_site}__supervisor": request.user})
        return rows.exclude(**{f"{self.to_site}__name": "Head Office"})


class BandFilter(admin.SimpleListFilter):
    bands = {}

    def lookups(self, request, model_admin):
        return [(key, label) for key, (label, _) in self.bands.items()]

    def queryset(self, request, queryset):
        return queryset.filter(**self.bands[self.value()][1]) if self.value() in self.bands else queryset


class RiskFilter(BandFilter):
    title = "licence risk"
    parameter_name = "risk"
    bands = {"0": ("Clean licence", {"points": 0}), "9": ("High risk", {"points__gte": 9})}


class ReplacementFilter(BandFilter):
    title = "replacement"
    parameter_name = "cycle"
    bands = {"due": ("Due for replacement", {"odometer__gte": 150_000}), "new": ("Running in", {"odometer__lt": 5000})}


@admin.register(models.Driver)
class DriverAdmin(ScopedAdmin):
    list_display = ["payroll_no", "surname", "forename", "site", "points", "licence_expiry"]
    list_filter = [RiskFilter, "site", "is_agency", "qualifications", "licence_expiry"]
    search_fields = ["=payroll_no", "forename", "surname"]
    filter_horizontal = ["qualifications"]
    ordering = ["payroll_no"]


@admin.register(models.Vehicle)
class VehicleAdmin(ScopedAdmin):
    list_display = ["vrm", "make", "model_name", "state", "odometer", "mot_due", "driver", "visits"]
    list_filter = [
        "state",
        "body",
        "fuel",
        "make",
        "site",
        "is_leased",
        "mot_due",
        ReplacementFilter,
        ("driver", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["driver"]
    search_fields = ["vrm", "make", "model_name", "driver__surname"]
    autocomplete_fields = ["driver"]

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(job_count=Count("job")).order_by("vrm")

    @admin.display(description="workshop visits", ordering="job_count")
    def visits(self, vehicle):
        return vehicle.job_count


@admin.register(models.Job)
class JobAdmin(ScopedAdmin):
    to_site = "vehicle__site"
    list_display = ["number", "vehicle", "work", "fault", "progress", "booked_for", "cost"]
    list_filter = ["progress", "work", "under_warranty", "vehicle__make", "vehicle__site"]
    search_fields = ["number", "vehicle__vrm", "fault"]
    autocomplete_fields = ["vehicle"]
    date_hierarchy = "booked_for"
    actions = ["sign_off"]

    @admin.action(description="Sign off selected jobs", permissions=["change"])
    def sign_off(self, request, queryset):
        queryset.update(progress="COMPLETED")


@admin.register(models.FuelTransaction)
class FuelTransactionAdmin(ScopedAdmin):
    to_site = "vehicle__site"
    list_display = ["filled_at", "vehicle", "station", "litres", "total", "has_receipt"]
    list_filter = ["station", "has_receipt", "vehicle__site", "filled_at"]
    search_fields = ["vehicle__vrm", "station"]
    raw_id_fields = ["vehicle"]
    date_hierarchy = "filled_at"


@admin.register(models.PenaltyNotice)
class PenaltyNoticeAdmin(ScopedAdmin):
    to_site = "vehicle__site"
    list_display = ["reference", "vehicle", "driver", "offence", "issued_on", "amount", "paid"]
    list_filter = ["offence", "paid", "appealed", "issued_on", ("driver", admin.EmptyFieldListFilter)]
    list_select_related = ["vehicle", "driver"]
    search_fields = ["reference", "vehicle__vrm", "driver__forename", "driver__surname"]
    autocomplete_fields = ["vehicle", "driver"]
    actions = ["appeal"]

    @admin.action(description="Lodge an appeal", permissions=["change"])
    def appeal(self, request, queryset):
        queryset.update(appealed=True)
