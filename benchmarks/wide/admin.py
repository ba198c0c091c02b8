from django.contrib import admin

from benchmarks.wide.models import MODELS


@admin.register(*MODELS)
class RecordAdmin(admin.ModelAdmin):
    list_display = ["name", "city", "status", "amount", "issued_on"]
    list_filter = ["status", "issued_on"]
    search_fields = ["name"]
