from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from . import models

admin.site.register(models.Servicio, list_display=["nombre", "precio"])


class CarteraAdmin(admin.ModelAdmin):
    """An adviser sees only her own clients, and what belongs to them."""

    adviser_path = "cliente__asesor"
    list_per_page = 25

    def get_queryset(self, request: HttpRequest) -> QuerySet:
        rows = super().get_queryset(request)
        employee = getattr(request.user, "empleado", None)
        return rows.filter(**{self.adviser_path: employee}) if employee and employee.puesto == "asesor" else rows


@admin.register(models.Empleado)
class EmpleadoAdmin(admin.ModelAdmin):
    list_display = ["apellidos", "nombre", "puesto", "fecha_contratacion"]
    search_fields = ["nombre", "apellidos"]


@admin.register(models.Cliente)
class ClienteAdmin(CarteraAdmin):
    adviser_path = "asesor"
    list_display = ["nombre", "nif", "tipo", "ciudad", "cuota", "activo"]
    list_filter = ["tipo", "activo", "asesor"]
    search_fields = ["nombre", "nif"]
    filter_horizontal = ["servicios"]
    actions = ["dar_de_baja"]

    @admin.action(description="Dar de baja", permissions=["change"])
    def dar_de_baja(self, request: HttpRequest, queryset: QuerySet[models.Cliente]) -> None:
        queryset.update(activo=False)


@admin.register(models.Expediente)
class ExpedienteAdmin(CarteraAdmin):
    list_display = ["referencia", "asunto", "cliente", "area", "estado", "fecha_apertura"]
    list_filter = ["estado", "area", "urgente"]
    search_fields = ["referencia", "asunto", "cliente__nombre"]
    autocomplete_fields = ["cliente"]
    actions = ["archivar"]

    @admin.action(description="Archivar los expedientes seleccionados", permissions=["change"])
    def archivar(self, request: HttpRequest, queryset: QuerySet[models.Expediente]) -> None:
        queryset.update(estado=5)


@admin.register(models.Factura)
class FacturaAdmin(CarteraAdmin):
    list_display = ["numero", "cliente", "fecha", "importe", "estado"]
    list_filter = ["estado", "fecha"]
    search_fields = ["numero", "cliente__nombre"]
    autocomplete_fields = ["cliente"]
    actions = ["anular"]

    @admin.action(description="Anular las facturas seleccionadas", permissions=["change"])
    def anular(self, request: HttpRequest, queryset: QuerySet[models.Factura]) -> None:
        queryset.update(estado="A")


@admin.register(models.Cita)
class CitaAdmin(CarteraAdmin):
    list_display = ["id", "inicio", "cliente", "empleado", "modalidad", "confirmada"]
    list_filter = ["confirmada", "modalidad"]
    autocomplete_fields = ["cliente"]
    date_hierarchy = "inicio"
    actions = ["confirmar"]

    @admin.action(description="Confirmar las citas seleccionadas", permissions=["change"])
    def confirmar(self, request: HttpRequest, queryset: QuerySet[models.Cita]) -> None:
        queryset.update(confirmada=True)
