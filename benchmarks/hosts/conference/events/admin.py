from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import models

admin.site.register(models.Topic, search_fields=["name"])


@admin.register(models.Venue)
class VenueAdmin(admin.ModelAdmin):
    list_display = ["name", "city", "country", "capacity", "day_rate", "has_parking"]
    list_filter = ["country", "has_parking"]
    search_fields = ["name", "city"]


@admin.register(models.Event)
class EventAdmin(admin.ModelAdmin):
    list_display = ["name", "venue", "start_date", "status", "budget", "is_livestreamed"]
    list_filter = ["status", "venue", "venue__country", "is_livestreamed"]
    list_select_related = ["venue"]
    search_fields = ["name"]
    date_hierarchy = "start_date"


@admin.register(models.Speaker)
class SpeakerAdmin(admin.ModelAdmin):
    list_display = ["name", "organisation", "country", "fee", "needs_hotel"]
    list_filter = ["country", "needs_hotel"]
    list_per_page = 25
    search_fields = ["name", "email", "organisation"]


@admin.register(models.Session)
class SessionAdmin(admin.ModelAdmin):
    list_display = ["title", "event", "speaker", "format", "status", "duration", "submitted_on"]
    list_filter = ["status", "format", "level", "event", "topics", "is_recorded", "submitted_on"]
    list_per_page = 25
    list_select_related = ["event", "speaker"]
    search_fields = ["title", "speaker__name"]
    autocomplete_fields = ["speaker"]
    filter_horizontal = ["topics"]
    actions = ["accept"]

    @admin.action(description="Accept selected sessions", permissions=["change"])
    def accept(self, request: HttpRequest, queryset: QuerySet[models.Session]) -> None:
        queryset.update(status="ACCEPTED")


@admin.register(models.Attendee)
class AttendeeAdmin(admin.ModelAdmin):
    list_display = ["last_name", "first_name", "email", "company", "country", "diet"]
    list_filter = ["diet", "country", "newsletter"]
    list_per_page = 25
    search_fields = ["first_name", "last_name", "email", "company"]


@admin.register(models.Ticket)
class TicketAdmin(admin.ModelAdmin):
    list_display = ["reference", "attendee", "event", "ticket_type", "price", "status", "checked_in", "purchased_at"]
    list_filter = ["status", "ticket_type", "event", "payment_method", "checked_in"]
    list_per_page = 25
    search_fields = ["reference", "attendee__first_name", "attendee__last_name", "promo_code"]
    autocomplete_fields = ["attendee"]
    date_hierarchy = "purchased_at"
    actions = ["check_in"]

    @admin.action(description="Check in selected tickets", permissions=["change"])
    def check_in(self, request: HttpRequest, queryset: QuerySet[models.Ticket]) -> None:
        queryset.update(checked_in=True)


@admin.register(models.Sponsor)
class SponsorAdmin(admin.ModelAdmin):
    list_display = ["name", "event", "tier", "amount", "signed_on", "is_paid", "account_manager"]
    list_filter = ["tier", "event", "is_paid", "has_booth", "signed_on", "account_manager"]
    list_per_page = 25
    list_select_related = ["event", "account_manager"]
    search_fields = ["name", "contact_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Sponsor]:
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(account_manager=request.user)
