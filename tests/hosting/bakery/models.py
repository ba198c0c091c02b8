from django.db import models


class Loaf(models.Model):
    name = models.CharField(max_length=50)
    flour = models.CharField(max_length=10, choices=[("rye", "Rye"), ("wheat", "Wheat")])
    stock = models.PositiveIntegerField(default=0)

    class Meta:
        verbose_name_plural = "loaves"

    def __str__(self):
        return self.name
