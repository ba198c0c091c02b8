from django.conf import settings
from django.db import models


class RoomType(models.Model):
    name = models.CharField(max_length=30)
    rate = models.DecimalField(max_digits=6, decimal_places=2)
    max_guests = models.IntegerField(default=2)

    def __str__(self) -> str:
        return self.name


class Room(models.Model):
    STATES = {"c": "clean", "d": "dirty", "o": "out of order"}

    number = models.CharField(max_length=4, unique=True)
    type = models.ForeignKey(RoomType, models.PROTECT)
    floor = models.IntegerField(default=1)
    state = models.CharField(max_length=1, choices=STATES, default="c")
    sqm = models.IntegerField(null=True, blank=True)
    sea_view = models.BooleanField(default=False)
    has_balcony = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.number


class Guest(models.Model):
    name = models.CharField(max_length=80)
    email = models.EmailField(blank=True)
    tel = models.CharField(max_length=20, blank=True)
    country = models.CharField(max_length=30, blank=True)
    dob = models.DateField(null=True, blank=True)
    loyalty_pts = models.IntegerField(default=0)
    vip = models.BooleanField(default=False)
    blacklisted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class Booking(models.Model):
    STATUSES = {0: "confirmed", 1: "checked in", 2: "checked out", 3: "cancelled", 4: "no show"}
    SOURCES = {"web": "website", "tel": "phone", "ota": "travel agent", "wlk": "walk-in"}

    ref = models.CharField(max_length=8, unique=True)
    guest = models.ForeignKey(Guest, models.CASCADE)
    room = models.ForeignKey(Room, models.PROTECT)
    checkin = models.DateField()
    checkout = models.DateField()
    nights = models.IntegerField(default=1)
    adults = models.IntegerField(default=2)
    kids = models.IntegerField(default=0)
    status = models.IntegerField(choices=STATUSES, default=0)
    source = models.CharField(max_length=3, choices=SOURCES, default="web")
    breakfast = models.BooleanField(default=False)
    total = models.DecimalField(max_digits=8, decimal_places=2)
    notes = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.ref


class Staff(models.Model):
    Dept = models.TextChoices("Dept", "MANAGEMENT RECEPTION HOUSEKEEPING KITCHEN MAINTENANCE")

    name = models.CharField(max_length=80)
    dept = models.CharField(max_length=12, choices=Dept)
    manager = models.ForeignKey("self", models.SET_NULL, null=True, blank=True)
    hired = models.DateField(null=True, blank=True)
    hourly_wage = models.DecimalField(max_digits=5, decimal_places=2, default=13)
    part_time = models.BooleanField(default=False)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Payment(models.Model):
    METHODS = {"card": "card", "cash": "cash", "bank": "bank transfer", "vchr": "voucher"}

    booking = models.ForeignKey(Booking, models.CASCADE)
    amt = models.DecimalField(max_digits=8, decimal_places=2)
    method = models.CharField(max_length=4, choices=METHODS, default="card")
    date = models.DateField()
    refunded = models.BooleanField(default=False)
    taken_by = models.ForeignKey(Staff, models.SET_NULL, null=True, blank=True)

    def __str__(self) -> str:
        return f"Payment {self.pk}"


class HousekeepingTask(models.Model):
    Kind = models.TextChoices("Kind", "TURNDOWN LINEN_CHANGE DEEP_CLEAN MINIBAR INSPECTION")

    room = models.ForeignKey(Room, models.CASCADE)
    kind = models.CharField(max_length=12, choices=Kind, default="TURNDOWN")
    day = models.DateField()
    assigned_to = models.ForeignKey(Staff, models.SET_NULL, null=True, blank=True)
    mins = models.IntegerField(default=15)
    done = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Task {self.pk}"
