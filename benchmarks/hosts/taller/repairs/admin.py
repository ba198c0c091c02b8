from django.contrib import admin

from . import models

admin.site.register(models.Skill)


@admin.register(models.Customer)
class CustomerAdmin(admin.ModelAdmin):
    list_display = ["last_name", "first_name", "phone", "town"]
    list_filter = ["town"]
    list_per_page = 25
    search_fields = ["first_name", "last_name", "phone"]


@admin.register(models.Vehicle)
class VehicleAdmin(admin.ModelAdmin):
    list_display = ["plate", "make", "model", "year", "owner", "mileage"]
    list_filter = ["make", "fuel", "inspection_due"]
    list_per_page = 25
    search_fields = ["plate", "model", "owner__last_name"]
    autocomplete_fields = ["owner"]


@admin.register(models.Mechanic)
class MechanicAdmin(admin.ModelAdmin):
    list_display = ["name", "hourly_rate"]
    list_filter = ["skills"]
    search_fields = ["name"]


@admin.register(models.Part)
class PartAdmin(admin.ModelAdmin):
    list_display = ["code", "name", "price", "stock"]
    list_filter = ["is_original"]
    search_fields = ["=code", "name"]


class JobPartInline(admin.TabularInline):
    model = models.JobPart
    autocomplete_fields = ["part"]


@admin.register(models.Job)
class JobAdmin(admin.ModelAdmin):
    """A mechanic sees only the jobs that are assigned to him."""

    list_display = ["number", "vehicle", "fault", "status", "mechanic", "received_on", "total", "is_paid"]
    list_filter = ["status", "mechanic", "is_paid"]
    list_per_page = 25
    list_select_related = ["vehicle", "mechanic"]
    search_fields = ["number", "vehicle__plate", "fault"]
    date_hierarchy = "received_on"
    autocomplete_fields = ["vehicle"]
    inlines = [JobPartInline]
    actions = ["mark_paid", "finish"]

    def get_queryset(self, request):
        jobs = super().get_queryset(request)
        return jobs.filter(mechanic__user=request.user) if hasattr(request.user, "mechanic") else jobs

    @admin.action(description="Marcar como pagadas", permissions=["change"])
    def mark_paid(self, request, queryset):
        queryset.update(is_paid=True)

    @admin.action(description="Dar por terminadas", permissions=["change"])
    def finish(self, request, queryset):
        queryset.update(status=4)
