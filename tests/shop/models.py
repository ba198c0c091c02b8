from django.db import models
from django.utils import timezone


class Named(models.Model):
    name = models.CharField(max_length=60)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self):
        return self.name


class Region(Named):
    """Has neither an admin nor a scope."""


class Warehouse(Named):
    """Has a registered scope and no admin."""

    keeper = models.CharField(max_length=30, blank=True)


class Tag(Named):
    pass


class Courier(Named):
    code = models.CharField(max_length=10, unique=True)


class Customer(models.Model):
    first_name = models.CharField(max_length=60)
    last_name = models.CharField(max_length=60)
    city = models.CharField(max_length=60, blank=True)
    region = models.ForeignKey(Region, models.SET_NULL, null=True, blank=True)
    owner = models.CharField(max_length=30, blank=True, help_text="Only this user sees the customer.")
    api_token = models.CharField(max_length=40, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self):
        return f"{self.first_name} {self.last_name}"


def shelves():
    return [(name.lower(), name) for name in Warehouse.objects.values_list("name", flat=True)]


class Product(Named):
    sku = models.CharField(primary_key=True, max_length=20)
    price = models.DecimalField(max_digits=7, decimal_places=2, default=0)
    weight = models.PositiveIntegerField(null=True, blank=True, help_text="In grams.")
    colour = models.CharField(max_length=20, blank=True)
    notes = models.TextField(blank=True)
    tags = models.ManyToManyField(Tag, blank=True)
    is_boxed = models.BooleanField(choices=[(True, "Boxed"), (False, "Loose")], default=True)


class Order(models.Model):
    class Status(models.TextChoices):
        OPEN = "open"
        SHIPPED = "shipped"
        RETURNED = "returned"

    number = models.CharField(max_length=10, unique=True)
    customer = models.ForeignKey(Customer, models.CASCADE)
    product = models.ForeignKey(Product, models.CASCADE)
    courier = models.ForeignKey(Courier, models.SET_NULL, to_field="code", null=True, blank=True)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    quantity = models.PositiveIntegerField(default=1)
    placed_at = models.DateTimeField(default=timezone.now)
    due_on = models.DateField(null=True, blank=True)
    is_paid = models.BooleanField("paid", default=True)
    is_gift = models.BooleanField("gift", null=True, blank=True)
    is_locked = models.BooleanField("locked", default=False)

    class Meta:
        ordering = ["id"]
        permissions = [("refund_order", "Can refund order")]

    def __str__(self):
        return f"{self.number} for {self.customer}"


class Voucher(models.Model):
    """Its description shows a secret, and its choices come from rows."""

    label = models.CharField(max_length=60)
    token = models.CharField(max_length=40)
    shelf = models.CharField(max_length=60, choices=lambda: shelves() if Voucher.reads_shelves else [], blank=True)

    reads_shelves = False
    """Django's checks call the choices before there is a database."""

    def __str__(self):
        return f"{self.label} ({self.token})"


class Login(models.Model):
    """Its primary key is a secret."""

    key = models.CharField(primary_key=True, max_length=40)
    device = models.CharField(max_length=60)


class Payment(models.Model):
    """Has an admin only in the tests of currencies. Its fee has a currency of its own, as django-money gives one."""

    amount = models.DecimalField(max_digits=30, decimal_places=2)
    currency = models.CharField(max_length=3)
    fee = models.DecimalField(max_digits=7, decimal_places=2, default=0)
    fee_currency = models.CharField(max_length=3, default="EUR")
    attempts = models.IntegerField(default=1)
