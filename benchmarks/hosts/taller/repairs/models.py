from django.conf import settings
from django.db import models


class Customer(models.Model):
    first_name = models.CharField("nombre", max_length=40)
    last_name = models.CharField("apellidos", max_length=60)
    phone = models.CharField("teléfono", max_length=15, blank=True)
    town = models.CharField("localidad", max_length=40)
    discount = models.PositiveSmallIntegerField("descuento (%)", default=0)
    accepts_marketing = models.BooleanField("acepta publicidad", default=False)

    class Meta:
        verbose_name = "cliente"

    def __str__(self):
        return f"{self.first_name} {self.last_name}"


class Vehicle(models.Model):
    FUELS = {"petrol": "Gasolina", "diesel": "Diésel", "hybrid": "Híbrido", "electric": "Eléctrico"}

    plate = models.CharField("matrícula", max_length=8, unique=True)
    owner = models.ForeignKey(Customer, models.CASCADE, related_name="vehicles", verbose_name="propietario")
    make = models.CharField("marca", max_length=20)
    model = models.CharField("modelo", max_length=20)
    year = models.PositiveSmallIntegerField("año", null=True, blank=True)
    fuel = models.CharField("combustible", max_length=8, choices=FUELS, default="petrol")
    mileage = models.PositiveIntegerField("kilómetros", default=0)
    inspection_due = models.DateField("próxima ITV", null=True, blank=True)

    class Meta:
        verbose_name = "vehículo"

    def __str__(self):
        return self.plate


class Skill(models.Model):
    name = models.CharField("nombre", max_length=30)

    class Meta:
        verbose_name = "especialidad"
        verbose_name_plural = "especialidades"

    def __str__(self):
        return self.name


class Mechanic(models.Model):
    name = models.CharField("nombre", max_length=60)
    hourly_rate = models.DecimalField("tarifa por hora", max_digits=5, decimal_places=2)
    hired_on = models.DateField("fecha de contratación")
    skills = models.ManyToManyField(Skill, blank=True, related_name="mechanics", verbose_name="especialidades")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, editable=False)

    class Meta:
        verbose_name = "mecánico"

    def __str__(self):
        return self.name


class Part(models.Model):
    code = models.CharField("código", max_length=8, unique=True)
    name = models.CharField("descripción", max_length=60)
    cost = models.DecimalField("coste", max_digits=7, decimal_places=2)
    price = models.DecimalField("precio de venta", max_digits=7, decimal_places=2)
    stock = models.PositiveIntegerField("existencias", default=0)
    is_original = models.BooleanField("original", default=False)

    class Meta:
        verbose_name = "recambio"

    def __str__(self):
        return self.name


class Job(models.Model):
    STATUSES = {1: "Recibida", 2: "En curso", 3: "Esperando piezas", 4: "Terminada", 5: "Entregada"}

    number = models.CharField("número", max_length=8, unique=True)
    vehicle = models.ForeignKey(Vehicle, models.CASCADE, related_name="jobs", verbose_name="vehículo")
    fault = models.CharField("avería", max_length=80)
    status = models.PositiveSmallIntegerField("estado", choices=STATUSES, default=1)
    mechanic = models.ForeignKey(
        Mechanic, models.PROTECT, null=True, blank=True, related_name="jobs", verbose_name="mecánico"
    )
    checked_by = models.ForeignKey(
        Mechanic, models.PROTECT, null=True, blank=True, related_name="checked_jobs", verbose_name="revisada por"
    )
    received_on = models.DateField("fecha de entrada")
    promised_on = models.DateField("fecha prometida", null=True, blank=True)
    delivered_on = models.DateField("fecha de entrega", null=True, blank=True)
    hours = models.DecimalField("horas", max_digits=4, decimal_places=1, default=0)
    estimate = models.DecimalField("presupuesto", max_digits=8, decimal_places=2, default=0)
    total = models.DecimalField("importe", max_digits=8, decimal_places=2, default=0)
    is_paid = models.BooleanField("pagada", default=False)
    under_warranty = models.BooleanField("en garantía", default=False)

    class Meta:
        verbose_name = "reparación"
        verbose_name_plural = "reparaciones"

    def __str__(self):
        return self.number


class JobPart(models.Model):
    job = models.ForeignKey(Job, models.CASCADE, related_name="parts", verbose_name="reparación")
    part = models.ForeignKey(Part, models.PROTECT, related_name="uses", verbose_name="recambio")
    quantity = models.PositiveSmallIntegerField("cantidad", default=1)

    class Meta:
        verbose_name = "recambio utilizado"
        verbose_name_plural = "recambios utilizados"

    def __str__(self):
        return f"{self.quantity} × {self.part}"
