from django.conf import settings
from django.contrib import admin
from django.db.models import Count

from . import models

admin.site.register(models.Insurer, list_display=["name", "claims_phone"], search_fields=["name"])
admin.site.register(models.Allergen, search_fields=["name"])


class OwnPatientsAdmin(admin.ModelAdmin):
    """A doctor sees the patients on her own list. Office staff see them all."""

    doctor_path = "patient__doctor"

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        if doctor := getattr(request.user, "practitioner", None):
            return rows.filter(**{self.doctor_path: doctor})
        return rows


class ValidityFilter(admin.SimpleListFilter):
    title = parameter_name = "validity"

    def lookups(self, request, model_admin):
        return [("current", "Current"), ("expired", "Expired")]

    def queryset(self, request, queryset):
        lookup = {"current": "expires_on__gte", "expired": "expires_on__lt"}.get(self.value())
        return queryset.filter(**{lookup: settings.NOW.date()}) if lookup else queryset


@admin.register(models.Practitioner)
class PractitionerAdmin(admin.ModelAdmin):
    list_display = ["last_name", "first_name", "role", "accepting_new_patients"]
    list_filter = ["role", "accepting_new_patients"]
    search_fields = ["first_name", "last_name"]


@admin.register(models.Patient)
class PatientAdmin(OwnPatientsAdmin):
    doctor_path = "doctor"
    list_display = ["record_number", "full_name", "date_of_birth", "town", "email", "weight_kg", "doctor", "visits"]
    list_filter = ["sex", "smoker", "town", "insurer", "doctor", "allergies", ("email", admin.EmptyFieldListFilter)]
    search_fields = ["first_name", "last_name", "record_number", "email"]

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(visit_count=Count("appointment", distinct=True))

    @admin.display(description="name", ordering="last_name")
    def full_name(self, patient):
        return str(patient)

    @admin.display(ordering="visit_count")
    def visits(self, patient):
        return patient.visit_count


@admin.register(models.Appointment)
class AppointmentAdmin(OwnPatientsAdmin):
    list_display = ["starts_at", "patient", "practitioner", "duration_minutes", "status", "mode", "fee", "is_paid"]
    list_filter = ["status", "mode", "practitioner", "is_paid"]
    search_fields = ["patient__first_name", "patient__last_name", "reason"]
    date_hierarchy = "starts_at"
    autocomplete_fields = ["patient"]
    actions = ["cancel", "waive_fee"]

    @admin.action(description="Cancel selected appointments", permissions=["change"])
    def cancel(self, request, queryset):
        queryset.update(status="CANCELLED")

    @admin.action(description="Waive the fee", permissions=["change"])
    def waive_fee(self, request, queryset):
        queryset.update(fee=0)


@admin.register(models.RepeatPrescription)
class RepeatPrescriptionAdmin(OwnPatientsAdmin):
    list_display = ["medicine", "dose_mg", "patient", "issued_on", "expires_on", "controlled_drug"]
    list_filter = [ValidityFilter, "controlled_drug", "issued_on"]
    search_fields = ["medicine", "patient__last_name"]
    autocomplete_fields = ["patient"]


@admin.register(models.LabResult)
class LabResultAdmin(OwnPatientsAdmin):
    list_display = ["sample_code", "patient", "test", "collected_at", "abnormal", "reviewed_by"]
    list_filter = ["test", "abnormal", "reviewed_by", "collected_at"]
    search_fields = ["sample_code", "patient__last_name"]
    autocomplete_fields = ["patient"]
