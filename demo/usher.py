"""The school's own words."""

from intents.vocabulary import declare

from .models import Enrollment

declare(Enrollment, fields={"grade": ["score", "nota"]})
