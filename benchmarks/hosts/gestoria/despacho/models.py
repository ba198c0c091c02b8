from django.conf import settings
from django.db import models


class Empleado(models.Model):
    PUESTOS = {"socio": "Socio", "asesor": "Asesor", "admin": "Administrativo", "becario": "Becario"}

    usuario = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)
    nombre = models.CharField(max_length=40)
    apellidos = models.CharField(max_length=60)
    puesto = models.CharField(max_length=8, choices=PUESTOS, default="asesor")
    supervisor = models.ForeignKey("self", models.SET_NULL, null=True, blank=True)
    fecha_contratacion = models.DateField("fecha de contratación", null=True, blank=True)
    salario = models.PositiveIntegerField("salario anual", default=0)
    extension = models.CharField("extensión", max_length=4, blank=True)

    def __str__(self) -> str:
        return f"{self.nombre} {self.apellidos}"


class Servicio(models.Model):
    nombre = models.CharField(max_length=40, unique=True)
    precio = models.DecimalField(max_digits=6, decimal_places=2)

    def __str__(self) -> str:
        return self.nombre


class Cliente(models.Model):
    TIPOS = {"PAR": "Particular", "AUT": "Autónomo", "SOC": "Sociedad", "ASO": "Asociación"}

    nombre = models.CharField(max_length=80)
    nif = models.CharField("NIF", max_length=9, blank=True)
    tipo = models.CharField(max_length=3, choices=TIPOS, default="PAR")
    ciudad = models.CharField(max_length=30, blank=True)
    telefono = models.CharField("teléfono", max_length=12, blank=True)
    correo = models.EmailField("correo electrónico", blank=True)
    asesor = models.ForeignKey(Empleado, models.SET_NULL, null=True, blank=True)
    cuota = models.DecimalField("cuota mensual", max_digits=6, decimal_places=2, default=0)
    fecha_alta = models.DateField("fecha de alta", null=True, blank=True)
    activo = models.BooleanField(default=True)
    servicios = models.ManyToManyField(Servicio, blank=True)

    def __str__(self) -> str:
        return self.nombre


class Expediente(models.Model):
    AREAS = {"FIS": "Fiscal", "LAB": "Laboral", "MER": "Mercantil", "EXT": "Extranjería", "TRA": "Tráfico"}
    ESTADOS = {1: "Abierto", 2: "En trámite", 3: "Presentado", 4: "Resuelto", 5: "Archivado"}

    referencia = models.CharField(max_length=10, unique=True)
    asunto = models.CharField(max_length=100)
    cliente = models.ForeignKey(Cliente, models.CASCADE)
    area = models.CharField("área", max_length=3, choices=AREAS, default="FIS")
    estado = models.PositiveSmallIntegerField(choices=ESTADOS, default=1)
    responsable = models.ForeignKey(Empleado, models.SET_NULL, null=True, blank=True)
    fecha_apertura = models.DateField("fecha de apertura")
    plazo = models.DateField("fecha límite", null=True, blank=True)
    horas = models.PositiveSmallIntegerField("horas dedicadas", default=0)
    urgente = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.referencia


class Factura(models.Model):
    ESTADOS = {"B": "Borrador", "P": "Pendiente", "C": "Cobrada", "A": "Anulada"}
    FORMAS = {"dom": "Domiciliación", "tra": "Transferencia", "tar": "Tarjeta", "efe": "Efectivo"}

    numero = models.CharField("número", max_length=10, unique=True)
    cliente = models.ForeignKey(Cliente, models.CASCADE)
    fecha = models.DateField("fecha de emisión")
    vencimiento = models.DateField()
    importe = models.DecimalField(max_digits=8, decimal_places=2)
    estado = models.CharField(max_length=1, choices=ESTADOS, default="B")
    forma_pago = models.CharField("forma de pago", max_length=3, choices=FORMAS, default="dom")

    def __str__(self) -> str:
        return self.numero


class Cita(models.Model):
    MODALIDADES = {"P": "Presencial", "T": "Telefónica", "V": "Videollamada"}

    cliente = models.ForeignKey(Cliente, models.CASCADE)
    empleado = models.ForeignKey(Empleado, models.PROTECT)
    inicio = models.DateTimeField("fecha y hora")
    duracion = models.PositiveSmallIntegerField("duración", default=30, help_text="En minutos.")
    modalidad = models.CharField(max_length=1, choices=MODALIDADES, default="P")
    motivo = models.CharField(max_length=80, blank=True)
    confirmada = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Cita {self.pk}"
