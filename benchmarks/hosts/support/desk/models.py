from django.conf import settings
from django.db import models

User = settings.AUTH_USER_MODEL


class Named(models.Model):
    name = models.CharField(max_length=60, unique=True)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Plan(Named):
    price_per_seat = models.DecimalField(max_digits=6, decimal_places=2, help_text="Dollars a month.")
    phone_support = models.BooleanField(default=False)


class Organisation(Named):
    Status = models.TextChoices("Status", "TRIAL ACTIVE SUSPENDED CHURNED")

    status = models.CharField(max_length=10, choices=Status, default="TRIAL")
    plan = models.ForeignKey(Plan, models.PROTECT)
    seats = models.PositiveIntegerField(default=1)
    country = models.CharField(max_length=30, blank=True)
    industry = models.CharField(max_length=30, blank=True)
    account_manager = models.ForeignKey(User, models.SET_NULL, null=True, blank=True)
    signed_up_on = models.DateField(null=True, blank=True)
    renews_on = models.DateField("renewal date", null=True, blank=True)
    is_vip = models.BooleanField("VIP", default=False)
    tax_id = models.CharField("tax ID", max_length=20, blank=True)


class Contact(models.Model):
    LANGUAGES = {"en": "English", "de": "German", "fr": "French", "pt": "Portuguese"}

    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="contacts")
    first_name = models.CharField(max_length=40)
    last_name = models.CharField(max_length=40)
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=20, blank=True)
    job_title = models.CharField(max_length=40, blank=True)
    language = models.CharField(max_length=2, choices=LANGUAGES, default="en")
    unsubscribed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.first_name} {self.last_name}"


class Queue(Named):
    sla_hours = models.PositiveSmallIntegerField("SLA hours", default=24)
    members = models.ManyToManyField(User, blank=True, related_name="queues")


class Tag(Named):
    pass


class Ticket(models.Model):
    Priority = models.IntegerChoices("Priority", "LOW NORMAL HIGH URGENT")
    Status = models.TextChoices("Status", "OPEN PENDING ON_HOLD SOLVED CLOSED")
    Channel = models.TextChoices("Channel", "EMAIL CHAT PHONE WEB_FORM")

    subject = models.CharField(max_length=120)
    requester = models.ForeignKey(Contact, models.CASCADE, related_name="tickets")
    queue = models.ForeignKey(Queue, models.PROTECT, related_name="tickets")
    assignee = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="tickets")
    priority = models.PositiveSmallIntegerField(choices=Priority, default=2)
    status = models.CharField(max_length=10, choices=Status, default="OPEN")
    channel = models.CharField(max_length=10, choices=Channel, default="EMAIL")
    created_at = models.DateTimeField("created", auto_now_add=True)
    due_on = models.DateField("due date", null=True, blank=True)
    solved_at = models.DateTimeField(null=True, blank=True)
    satisfaction = models.PositiveSmallIntegerField(null=True, blank=True, help_text="CSAT rating, from 1 to 5.")
    minutes_spent = models.PositiveIntegerField(default=0)
    escalated = models.BooleanField(default=False)
    tags = models.ManyToManyField(Tag, blank=True, related_name="tickets")

    def __str__(self) -> str:
        return self.subject


class Comment(models.Model):
    ticket = models.ForeignKey(Ticket, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.PROTECT)
    body = models.TextField()
    internal = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.body[:40]


class Invoice(models.Model):
    Status = models.TextChoices("Status", "DRAFT SENT PAID VOID")

    number = models.CharField(max_length=12, unique=True)
    organisation = models.ForeignKey(Organisation, models.CASCADE, related_name="invoices")
    status = models.CharField(max_length=5, choices=Status, default="DRAFT")
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    discount = models.PositiveSmallIntegerField(default=0, help_text="Percent.")
    issued_on = models.DateField()
    due_on = models.DateField()
    paid_on = models.DateField(null=True, blank=True)
    po_number = models.CharField("PO number", max_length=12, blank=True)
    reminders_sent = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.number
