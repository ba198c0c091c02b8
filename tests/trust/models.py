"""A host whose admins are made by each test, to hide one thing or another."""

from django.db import models
from django.utils.translation import get_language


class Sponsor(models.Model):
    name = models.CharField(max_length=60)
    email = models.EmailField(blank=True)

    def __str__(self):
        return self.name


class Donor(models.Model):
    code = models.CharField(max_length=30)
    first_name = models.CharField(max_length=60, blank=True)
    last_name = models.CharField(max_length=60, blank=True)
    iban = models.CharField(max_length=60, blank=True)
    city = models.CharField(max_length=60, blank=True)
    motto = models.CharField(max_length=60, blank=True)
    employer = models.CharField(max_length=60, blank=True)
    income = models.IntegerField(default=0)
    sponsor = models.ForeignKey(Sponsor, models.SET_NULL, null=True, blank=True)
    is_sealed = models.BooleanField(default=False)

    def __str__(self):
        return self.code


class Patron(Donor):
    class Meta:
        proxy = True


class Gift(models.Model):
    donor = models.ForeignKey(Donor, models.CASCADE)
    purpose = models.CharField(max_length=60)
    memo = models.CharField(max_length=60, blank=True)

    def __str__(self):
        return self.purpose


class Witness(models.Model):
    """Its name reads a column that it does not spell out."""

    first_name = models.CharField(max_length=60)
    last_name = models.CharField(max_length=60)

    def __str__(self):
        return f"{self.first_name} {self.last_name[:1]}."


class Printer(models.Model):
    address = models.GenericIPAddressField(primary_key=True)
    name = models.CharField(max_length=60)

    def __str__(self):
        return self.name


class ShuffledQuerySet(models.QuerySet):
    """Like django-modeltranslation's, it selects columns in an order of its own."""

    def values_list(self, *fields, **options):
        return super().values_list(*reversed(fields), **options)


class Leaflet(models.Model):
    """Its title has a column for each language, and its name a row for each, as the two usual packages keep them."""

    title = models.CharField(max_length=60)
    title_es = models.CharField(max_length=60)
    title_es.translated_field, title_es.language = title, "es"

    objects = ShuffledQuerySet.as_manager()

    def __str__(self):
        return f"{self.title}: {self.translations.get(language_code=get_language()).name}"


class LeafletTranslation(models.Model):
    master = models.ForeignKey(Leaflet, models.CASCADE, related_name="translations")
    language_code = models.CharField(max_length=5)
    name = models.CharField(max_length=60)

    def __str__(self):
        return self.name


class Invoice(models.Model):
    number = models.CharField(max_length=10)
    country = models.CharField(max_length=60)
    total = models.DecimalField(max_digits=7, decimal_places=2)
    issued_on = models.DateField()
    paid_on = models.DateField(null=True, blank=True)

    def __str__(self):
        return self.number


class Memo(models.Model):
    subject = models.CharField(max_length=60)
    sender = models.CharField(max_length=60)
    recipient = models.CharField(max_length=60)

    def __str__(self):
        return self.subject
