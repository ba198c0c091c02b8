from django.contrib import admin

from . import models

admin.site.register(models.Sello, search_fields=["nombre"])
admin.site.register(models.Comercial, list_display=["nombre", "zona"], search_fields=["nombre"])


class CarteraAdmin(admin.ModelAdmin):
    """A sales rep sees her own customers and their orders."""

    ruta_usuario = "comercial__usuario"
    list_per_page = 25

    def get_queryset(self, request):
        filas = super().get_queryset(request)
        return filas if request.user.is_superuser else filas.filter(**{self.ruta_usuario: request.user})


@admin.register(models.Proveedor)
class ProveedorAdmin(admin.ModelAdmin):
    list_display = ["nombre", "pais", "plazo_entrega"]
    list_filter = ["pais"]
    search_fields = ["nombre"]


@admin.register(models.Producto)
class ProductoAdmin(admin.ModelAdmin):
    list_display = ["referencia", "nombre", "familia", "proveedor", "precio", "existencias"]
    list_filter = ["familia", "proveedor", "sellos", "descatalogado"]
    list_per_page = 25
    search_fields = ["=referencia", "nombre"]
    filter_horizontal = ["sellos"]
    actions = ["descatalogar"]

    @admin.action(description="Descatalogar los productos seleccionados", permissions=["change"])
    def descatalogar(self, request, queryset):
        queryset.update(descatalogado=True)


@admin.register(models.Cliente)
class ClienteAdmin(CarteraAdmin):
    list_display = ["nombre", "tipo", "ciudad", "comercial", "limite_credito", "bloqueado"]
    list_filter = ["tipo", "ciudad", "comercial", "bloqueado"]
    search_fields = ["nombre", "correo"]


class LineaPedidoInline(admin.TabularInline):
    model = models.LineaPedido
    autocomplete_fields = ["producto"]


@admin.register(models.Pedido)
class PedidoAdmin(CarteraAdmin):
    ruta_usuario = "cliente__comercial__usuario"
    list_display = ["numero", "cliente", "fecha", "estado", "fecha_entrega", "importe", "urgente"]
    list_filter = ["estado", "urgente", "cliente__tipo", "fecha_entrega"]
    search_fields = ["numero", "cliente__nombre"]
    date_hierarchy = "fecha"
    autocomplete_fields = ["cliente"]
    inlines = [LineaPedidoInline]
    actions = ["marcar_enviados"]

    @admin.action(description="Marcar como enviados", permissions=["change"])
    def marcar_enviados(self, request, queryset):
        queryset.update(estado=models.Pedido.Estado.ENVIADO)
