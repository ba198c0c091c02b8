from django.conf import settings
from django.db import models


class Proveedor(models.Model):
    PAISES = {"ES": "España", "PT": "Portugal", "FR": "Francia", "IT": "Italia"}

    nombre = models.CharField(max_length=80)
    pais = models.CharField("país", max_length=2, choices=PAISES, default="ES")
    plazo_entrega = models.PositiveSmallIntegerField("plazo de entrega (días)", default=7)
    telefono = models.CharField("teléfono", max_length=15, blank=True)

    class Meta:
        verbose_name_plural = "proveedores"

    def __str__(self):
        return self.nombre


class Sello(models.Model):
    nombre = models.CharField(max_length=40)

    def __str__(self):
        return self.nombre


class Producto(models.Model):
    Familia = models.TextChoices("Familia", "TINTO BLANCO ESPUMOSO ACEITE QUESO CONSERVA EMBUTIDO")

    referencia = models.CharField(max_length=10, unique=True)
    nombre = models.CharField(max_length=80)
    familia = models.CharField(max_length=10, choices=Familia)
    proveedor = models.ForeignKey(Proveedor, models.PROTECT, related_name="productos")
    precio = models.DecimalField(max_digits=7, decimal_places=2)
    existencias = models.PositiveIntegerField(default=0)
    stock_minimo = models.PositiveIntegerField("stock mínimo", default=12)
    anada = models.PositiveSmallIntegerField("añada", null=True, blank=True)
    descatalogado = models.BooleanField(default=False)
    sellos = models.ManyToManyField(Sello, blank=True, related_name="productos")

    def __str__(self):
        return self.nombre


class Comercial(models.Model):
    Zona = models.TextChoices("Zona", "NORTE CENTRO LEVANTE SUR")

    nombre = models.CharField(max_length=60)
    zona = models.CharField(max_length=8, choices=Zona)
    fecha_contratacion = models.DateField("fecha de contratación")
    usuario = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)

    class Meta:
        verbose_name_plural = "comerciales"

    def __str__(self):
        return self.nombre


class Cliente(models.Model):
    Tipo = models.TextChoices("Tipo", "RESTAURANTE BAR HOTEL TIENDA")

    nombre = models.CharField(max_length=80)
    tipo = models.CharField(max_length=12, choices=Tipo, default=Tipo.RESTAURANTE)
    ciudad = models.CharField(max_length=40)
    codigo_postal = models.CharField("código postal", max_length=5, blank=True)
    correo = models.EmailField(blank=True)
    comercial = models.ForeignKey(Comercial, models.SET_NULL, null=True, blank=True, related_name="clientes")
    limite_credito = models.PositiveIntegerField("límite de crédito", default=3000)
    fecha_alta = models.DateField("fecha de alta", null=True, blank=True)
    bloqueado = models.BooleanField(default=False)

    def __str__(self):
        return self.nombre


class Pedido(models.Model):
    Estado = models.TextChoices("Estado", "PENDIENTE PREPARADO ENVIADO ENTREGADO ANULADO")
    FormaPago = models.TextChoices("FormaPago", "TRANSFERENCIA TARJETA EFECTIVO RECIBO")

    numero = models.CharField("número", max_length=10, unique=True)
    cliente = models.ForeignKey(Cliente, models.CASCADE, related_name="pedidos")
    estado = models.CharField(max_length=10, choices=Estado, default=Estado.PENDIENTE)
    fecha = models.DateField()
    fecha_entrega = models.DateField("fecha de entrega", null=True, blank=True)
    fecha_vencimiento = models.DateField("fecha de vencimiento", null=True, blank=True)
    fecha_cobro = models.DateField("fecha de cobro", null=True, blank=True)
    forma_pago = models.CharField("forma de pago", max_length=14, choices=FormaPago, default=FormaPago.RECIBO)
    urgente = models.BooleanField(default=False)
    importe = models.DecimalField(max_digits=9, decimal_places=2, default=0)
    observaciones = models.TextField(blank=True)

    def __str__(self):
        return self.numero


class LineaPedido(models.Model):
    pedido = models.ForeignKey(Pedido, models.CASCADE, related_name="lineas")
    producto = models.ForeignKey(Producto, models.PROTECT, related_name="lineas")
    cantidad = models.PositiveIntegerField()
    precio_unitario = models.DecimalField(max_digits=7, decimal_places=2)

    class Meta:
        verbose_name = "línea de pedido"
        verbose_name_plural = "líneas de pedido"

    def __str__(self):
        return f"{self.cantidad} × {self.producto}"
