from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Booking, Guest, HousekeepingTask, Payment, Room, RoomType, Staff

admin.site.register([RoomType, Staff])
admin.site.register(Room, list_display=["number", "type", "state"])
admin.site.register(Guest, search_fields=["name"])
admin.site.register(Payment, list_display=["id", "booking", "amt", "date"], raw_id_fields=["booking"], list_per_page=40)


@admin.register(Booking)
class BookingAdmin(admin.ModelAdmin):
    list_display = ["ref", "guest", "room", "checkin", "checkout", "total"]
    list_filter = ["status"]
    list_per_page = 40
    actions = ["cancel"]

    @admin.action(permissions=["change"])
    def cancel(self, request: HttpRequest, queryset: QuerySet[Booking]) -> None:
        queryset.update(status=3)


@admin.register(HousekeepingTask)
class HousekeepingTaskAdmin(admin.ModelAdmin):
    """A housekeeper sees only her own tasks."""

    list_display = ["id", "room", "kind", "day", "done"]
    list_per_page = 40
    actions = ["mark_done"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[HousekeepingTask]:
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(assigned_to__user=request.user)

    @admin.action(permissions=["change"])
    def mark_done(self, request: HttpRequest, queryset: QuerySet[HousekeepingTask]) -> None:
        queryset.update(done=True)
