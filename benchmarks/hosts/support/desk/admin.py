from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import models

admin.site.register(models.Tag, search_fields=["name"])
admin.site.register(models.Plan, list_display=["name", "price_per_seat"])
admin.site.register(models.Queue, list_display=["name", "sla_hours"], filter_horizontal=["members"])


@admin.register(models.Organisation)
class OrganisationAdmin(admin.ModelAdmin):
    list_display = ["name", "status", "plan", "seats", "renews_on"]
    list_filter = ["status", "plan"]
    search_fields = ["name"]
    actions = ["suspend"]

    @admin.action(description="Suspend selected organisations", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[models.Organisation]) -> None:
        queryset.update(status="SUSPENDED")


@admin.register(models.Contact)
class ContactAdmin(admin.ModelAdmin):
    list_display = ["last_name", "first_name", "organisation", "email"]
    search_fields = ["first_name", "last_name", "email"]
    autocomplete_fields = ["organisation"]


class CommentInline(admin.StackedInline):
    model = models.Comment
    extra = 0


@admin.register(models.Ticket)
class TicketAdmin(admin.ModelAdmin):
    """An agent sees the tickets of the queues that he is a member of."""

    list_display = ["id", "subject", "requester", "queue", "assignee", "priority", "status", "created_at"]
    list_filter = ["status", "priority", "queue", "assignee", "tags"]
    list_select_related = ["requester", "queue", "assignee"]
    list_per_page = 30
    search_fields = ["subject"]
    autocomplete_fields = ["requester"]
    readonly_fields = ["created_at"]
    date_hierarchy = "created_at"
    inlines = [CommentInline]
    actions = ["escalate", "close", "take"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[models.Ticket]:
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(queue__in=request.user.queues.all())

    @admin.action(description="Escalate selected tickets", permissions=["change"])
    def escalate(self, request: HttpRequest, queryset: QuerySet[models.Ticket]) -> None:
        queryset.update(escalated=True)

    @admin.action(description="Close selected tickets", permissions=["change"])
    def close(self, request: HttpRequest, queryset: QuerySet[models.Ticket]) -> None:
        queryset.update(status="CLOSED")

    @admin.action(description="Assign to me", permissions=["change"])
    def take(self, request: HttpRequest, queryset: QuerySet[models.Ticket]) -> None:
        queryset.update(assignee=request.user)


@admin.register(models.Invoice)
class InvoiceAdmin(admin.ModelAdmin):
    list_display = ["number", "organisation", "status", "amount", "issued_on"]
    list_filter = ["status", "issued_on"]
    list_per_page = 30
    search_fields = ["number", "organisation__name"]
    autocomplete_fields = ["organisation"]
    actions = ["void"]

    @admin.action(description="Void selected invoices", permissions=["change"])
    def void(self, request: HttpRequest, queryset: QuerySet[models.Invoice]) -> None:
        queryset.update(status="VOID")
