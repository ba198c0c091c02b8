"""Each model but the first belongs to an earlier one, and has up to three that belong to it."""

import os

from django.db import models

from benchmarks.wide.names import nouns


class Record(models.Model):
    name = models.CharField(max_length=60)
    city = models.CharField(max_length=60)
    status = models.CharField(max_length=10, choices={"draft": "Draft", "approved": "Approved", "expired": "Expired"})
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    issued_on = models.DateField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name


MODELS: list[type[Record]] = []
for number, noun in enumerate(nouns(int(os.environ["USHER_BENCH_MODELS"]))):
    body: dict[str, object] = {"__module__": __name__}
    if number:
        owner = MODELS[(number - 1) // 3]
        body[owner._meta.verbose_name.replace(" ", "_")] = models.ForeignKey(owner, models.SET_NULL, null=True)
    MODELS.append(type(noun.title().replace(" ", ""), (Record,), body))
