from django.conf import settings
from django.contrib import admin
from django.db.models import Count

from . import models

admin.site.register(models.Branch, filter_horizontal=["staff"])
admin.site.register(models.Subject, search_fields=["heading"])


class OwnRowsAdmin(admin.ModelAdmin):
    """Staff see the rows that lead to them through `owner`. A superuser sees all."""

    owner = "branch__staff"
    list_per_page = 25

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(**{self.owner: request.user})


class CirculationFilter(admin.SimpleListFilter):
    title = "status"
    parameter_name = "circ"

    def lookups(self, request, model_admin):
        return [("out", "Checked out"), ("od", "Overdue"), ("in", "Returned")]

    def queryset(self, request, queryset):
        conditions = {
            "out": {"returned_at__isnull": True},
            "od": {"returned_at__isnull": True, "due_on__lt": settings.NOW.date()},
            "in": {"returned_at__isnull": False},
        }
        return queryset.filter(**conditions.get(self.value(), {}))


class AccountFilter(admin.SimpleListFilter):
    title = "account"
    parameter_name = "acct"

    def lookups(self, request, model_admin):
        return [("dr", "In debt"), ("ok", "Clear")]

    def queryset(self, request, queryset):
        conditions = {"dr": {"fines_owed__gt": 0}, "ok": {"fines_owed": 0}}
        return queryset.filter(**conditions.get(self.value(), {}))


@admin.register(models.Book)
class BookAdmin(admin.ModelAdmin):
    list_display = ["title", "author", "shelfmark", "format", "pub_year", "price", "times_borrowed"]
    list_filter = ["format", "language", "subjects", "reference_only", ("isbn", admin.EmptyFieldListFilter)]
    list_per_page = 25
    search_fields = ["title", "author", "=isbn", "^shelfmark"]
    filter_horizontal = ["subjects"]

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(issues=Count("loan", distinct=True))

    @admin.display(ordering="issues")
    def times_borrowed(self, book):
        return book.issues


@admin.register(models.Member)
class MemberAdmin(OwnRowsAdmin):
    list_display = ["card_no", "surname", "forename", "category", "expires_on", "fines_owed", "is_blocked"]
    list_filter = [
        "category",
        "branch",
        AccountFilter,
        "is_blocked",
        "expires_on",
        ("email", admin.EmptyFieldListFilter),
    ]
    search_fields = ["=card_no", "forename", "surname", "email"]
    actions = ["waive_fines"]

    @admin.action(description="Waive fines", permissions=["change"])
    def waive_fines(self, request, queryset):
        queryset.update(fines_owed=0)


@admin.register(models.Loan)
class LoanAdmin(OwnRowsAdmin):
    list_display = ["id", "book", "member", "issued_at", "due_on", "returned_at", "renewals"]
    list_filter = [CirculationFilter, "branch", "due_on", "returned_at", "self_service", "member__category"]
    search_fields = ["book__title", "member__forename", "member__surname", "=member__card_no"]
    autocomplete_fields = ["member", "book"]
    date_hierarchy = "issued_at"


@admin.register(models.Reservation)
class ReservationAdmin(OwnRowsAdmin):
    list_display = ["ref", "book", "member", "branch", "status", "placed_at"]
    list_filter = ["status", "branch", "placed_at"]
    search_fields = ["ref", "book__title", "member__forename", "member__surname"]
    autocomplete_fields = ["member", "book"]
    actions = ["mark_ready"]

    @admin.action(description="Mark as ready for pickup", permissions=["change"])
    def mark_ready(self, request, queryset):
        queryset.update(status=models.Reservation.Status.READY)


@admin.register(models.Event)
class EventAdmin(OwnRowsAdmin):
    owner = "organiser"
    list_display = ["name", "branch", "audience", "starts_at", "places"]
    list_filter = ["branch", "audience", "organiser", "starts_at"]
    search_fields = ["name"]
    date_hierarchy = "starts_at"
