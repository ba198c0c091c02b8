"""Makes an admin at random: each of a donor's fields is printed, masked or hidden in one of the ways that hosts do."""

from django.contrib import admin

from tests.trust.models import Donor, Gift, Sponsor

TEXTS = ("first_name", "last_name", "iban", "city", "motto", "employer")
SHOWN = ("column", "method", "form", "read-only")
HIDDEN = ("mask", "absent", "add form", "superuser", "some pages", "searched")
ROWS = ("all", "by route", "by path", "refused pages")
SPONSORS = ("named", "relabelled", "masked")
CONSONANTS, VOWELS = "bdfgklmnprstvz", "aeiou"


def word(random):
    """A value that stands nowhere else, and is no typo of another."""
    return "".join(random.choice(CONSONANTS) + random.choice(VOWELS) for _syllable in range(5)).title()


def mirrored(text):
    """Another word in lower case, such that words sort the other way round."""
    return text.translate(str.maketrans(CONSONANTS + VOWELS, CONSONANTS[::-1] + VOWELS[::-1]))


def add_rows(random):
    for number in range(3):
        sponsor = Sponsor.objects.create(name=word(random), email=f"{word(random).lower()}@mail.example")
        texts = {name: word(random) for name in ("code", *TEXTS)}
        donor = Donor.objects.create(**texts, sponsor=sponsor, is_sealed=number == 0)
        Gift.objects.create(donor=donor, purpose=word(random), memo=word(random))


def choose(random, seed):
    """Any few seeds in a row cover every way."""
    hidden = [HIDDEN[(seed * 4 + step) % len(HIDDEN)] for step in range(4)]
    ways = [*hidden, *(SHOWN[(seed * 2 + step) % len(SHOWN)] for step in range(2))]
    random.shuffle(ways)
    return dict(zip(TEXTS, ways, strict=True)), ROWS[seed % len(ROWS)], SPONSORS[seed % len(SPONSORS)]


def donor_admin(ways, rows, sponsors):
    def having(*wanted):
        return [name for name, way in ways.items() if way in wanted]

    class Gifts(admin.TabularInline):
        model, fields, extra = Gift, ["purpose"], 0

    class DonorAdmin(admin.ModelAdmin):
        list_display = ["__str__", *having("column"), *(f"{name}_" for name in having("method", "mask")), "backer"]
        readonly_fields, search_fields, inlines = having("read-only"), ["code", *having("searched")], [Gifts]

        @admin.display(description="sponsor", ordering="sponsor__name")
        def backer(self, donor):
            return donor.sponsor if sponsors == "named" else f"Sponsor #{donor.sponsor_id}"

        def get_fields(self, request, obj=None):
            shown = ["form", "read-only"]
            shown += ["add form"] if obj is None else []
            shown += ["superuser"] if request.user.is_superuser else []
            shown += ["some pages"] if having("some pages") and not (obj and obj.is_sealed) else []
            return ["code", *having(*shown), *([] if sponsors == "masked" else ["sponsor"])]

        def formfield_for_foreignkey(self, db_field, request, **kwargs):
            field = super().formfield_for_foreignkey(db_field, request, **kwargs)
            if sponsors == "relabelled":
                field.label_from_instance = lambda sponsor: f"Sponsor #{sponsor.pk}"
            return field

        def get_queryset(self, request):
            route = request.resolver_match.url_name if request.resolver_match else ""
            hides = {"by route": route.startswith("trust_donor_"), "by path": "/donor/" in request.path}.get(rows)
            return super().get_queryset(request).filter(**{"is_sealed": False} if hides else {})

        def has_view_permission(self, request, obj=None):
            return super().has_view_permission(request) and not (rows == "refused pages" and obj and obj.is_sealed)

        def has_change_permission(self, request, obj=None):
            return super().has_change_permission(request) and self.has_view_permission(request, obj)

    for name in having("method", "mask"):
        setattr(DonorAdmin, f"{name}_", _column(name, is_masked=ways[name] == "mask"))
    return DonorAdmin


def _column(name, *, is_masked):
    @admin.display(description=name.replace("_", " "), ordering=name)
    def column(self, donor):
        return f"**** {getattr(donor, name)[-4:]}" if is_masked else getattr(donor, name)

    return column
