from django.contrib import admin
from django.db.models import Count

from . import models

admin.site.register(models.Category)
admin.site.register(models.HandlingLabel)


class ManagedAccountsAdmin(admin.ModelAdmin):
    """An account manager sees her own accounts and their orders."""

    manager_path = "account_manager"

    def get_queryset(self, request):
        rows = super().get_queryset(request)
        return rows if request.user.is_superuser else rows.filter(**{self.manager_path: request.user})


class StockLevelFilter(admin.SimpleListFilter):
    title = "stock level"
    parameter_name = "level"

    def lookups(self, request, model_admin):
        return [("out", "Out of stock"), ("low", "Running low")]

    def queryset(self, request, queryset):
        bounds = {"out": (0, 0), "low": (1, 9)}.get(self.value())
        return queryset.filter(qty__range=bounds) if bounds else queryset


@admin.register(models.Supplier)
class SupplierAdmin(admin.ModelAdmin):
    list_display = ["name", "country", "lead_time_days", "is_preferred"]
    list_filter = ["country", "is_preferred"]
    search_fields = ["name"]


@admin.register(models.StockItem)
class StockItemAdmin(admin.ModelAdmin):
    list_display = ["sku", "name", "category", "supplier", "unit_price", "weight_grams", "qty"]
    list_filter = [
        StockLevelFilter,
        "category",
        "supplier",
        "supplier__country",
        "labels",
        "discontinued",
        ("barcode", admin.EmptyFieldListFilter),
    ]
    list_select_related = ["category", "supplier"]
    search_fields = ["^sku", "name"]


@admin.register(models.TradeAccount)
class TradeAccountAdmin(ManagedAccountsAdmin):
    list_display = ["company_name", "city", "tier", "credit_limit", "on_hold", "account_manager"]
    list_filter = ["tier", "on_hold", "city", "account_manager"]
    search_fields = ["company_name"]
    actions = ["put_on_hold"]

    @admin.action(description="Put selected accounts on hold", permissions=["change"])
    def put_on_hold(self, request, queryset):
        queryset.update(on_hold=True)


class OrderLineInline(admin.TabularInline):
    model = models.OrderLine
    raw_id_fields = ["item"]


@admin.register(models.SalesOrder)
class SalesOrderAdmin(ManagedAccountsAdmin):
    manager_path = "account__account_manager"
    list_display = ["number", "account", "placed", "due_date", "state", "priority", "value", "line_count"]
    list_filter = ["state", "priority", "account__tier", "due_date"]
    search_fields = ["number", "account__company_name", "notes"]
    date_hierarchy = "placed"
    autocomplete_fields = ["account"]
    inlines = [OrderLineInline]
    actions = ["release"]

    @admin.action(description="Release for picking", permissions=["change"])
    def release(self, request, queryset):
        queryset.update(state=models.SalesOrder.State.PICKING)

    def get_queryset(self, request):
        return super().get_queryset(request).annotate(n_lines=Count("lines"))

    @admin.display(description="total", ordering="total")
    def value(self, order):
        return f"€{order.total:,}"

    @admin.display(description="lines", ordering="n_lines")
    def line_count(self, order):
        return order.n_lines


@admin.register(models.Shipment)
class ShipmentAdmin(admin.ModelAdmin):
    list_display = ["tracking_code", "order", "carrier", "dispatched_on", "delivered_on", "weight"]
    list_filter = ["carrier", "signature_required", "dispatched_on", ("delivered_on", admin.EmptyFieldListFilter)]
    search_fields = ["=tracking_code", "order__number"]
    raw_id_fields = ["order"]
