"""The school's own words."""

from demo.models import Enrollment
from intents.vocabulary import declare

declare(Enrollment, fields={"grade": ["score", "nota"]})
