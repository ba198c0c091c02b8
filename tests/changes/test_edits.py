"""Field edits go through the admin's own form, and touch nothing else."""

from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.db import connection, models
from django.http import HttpResponseRedirect, QueryDict
from django.test.utils import CaptureQueriesContext, isolate_apps
from django.utils import timezone

from assistant.changes.forms import FilledForm
from intents.query.tree import Column, Sort
from tests.changes.commands import samples, setting, table, where
from tests.shop.models import Courier, Customer, Order, Product, Tag

OPEN = where("status", "open")


def test_an_edit_is_shown_then_made_once_and_can_be_undone(clerk, client):
    Order.objects.filter(number="N101").update(placed_at=datetime(2025, 3, 1, 23, 30, 5, 123456, tzinfo=UTC))
    before, swift = table(Order), Courier.objects.get(code="SWP")

    card = clerk.card(Order, OPEN, setting(courier=swift.pk))
    assert table(Order) == before
    assert (card["title"], card["change"]["notes"]) == ("Change 1 order", ["1 more is so already."])
    assert samples(card) == {"N101 for Ada Quill": [("Courier", "Tortoise Freight", "Swift Parcels")]}
    assert [tuple(chip.values()) for chip in card["parameters"]] == [
        ("records", "orders where status is Open"),
        ("set courier to", "Swift Parcels"),
    ]

    done = clerk.press(card)
    assert clerk.press(card) == done
    # Zelda's open order is not the clerk's, and the split date-time has kept its microseconds.
    assert table(Order) == [row | {"courier_id": "SWP"} if row["number"] == "N101" else row for row in before]
    assert [entry.get_change_message() for entry in LogEntry.objects.all()] == ["Changed Courier."]
    listed = clerk.run.__self__.get(card["change"]["url"]).context["cl"].result_list
    assert [order.number for order in listed] == ["N101"]

    assert done["change"]["canUndo"]
    undone = clerk.undo(done)
    assert (undone["reply"], table(Order)) == ("Changed back: 1 order.", before)
    assert clerk.undo(done) == undone
    assert LogEntry.objects.count() == 2
    assert not clerk.press(card)["change"]["canUndo"]


def test_values_of_each_type_and_an_undo_that_comes_too_late(boss, clerk):
    n101 = where("number", "N101")
    new = setting(quantity=7, due_on=None, is_gift=True, is_paid=True, status="shipped", placed_at=date(2025, 5, 6))
    before = table(Order)
    done = boss.do(Order, n101, new, timeZone="Asia/Tokyo")
    assert done["parameters"][-1] == {"label": "set placed at to", "feedback": "May 6, 2025"}
    order = Order.objects.get(number="N101")
    assert (order.quantity, order.due_on, order.is_gift, order.is_paid) == (7, None, True, True)
    assert (order.status, order.placed_at) == ("shipped", datetime(2025, 5, 5, 23, 30, tzinfo=UTC))

    assert clerk.undo(done)["code"] == "NOT_FOUND"
    Order.objects.filter(number="N101").update(quantity=8)
    assert "“N101 for Ada Quill”: It has been changed in the meantime." in boss.undo(done)["reply"]
    Order.objects.filter(number="N101").update(quantity=7)
    boss.undo(done)
    assert table(Order) == before

    boss.do(Order, None, setting(quantity=2), shape={"order": (Sort(Column("quantity"), True),), "limit": 2})
    assert sorted(Order.objects.filter(quantity=2).values_list("number", flat=True)) == ["N101", "N103"]


def test_a_decimal_is_shown_with_its_columns_places_and_never_rounded(boss):
    product = Product.objects.first()
    card = boss.card(Product, where("", product.pk), setting(price=777))
    assert samples(card) == {str(product): [("Price", str(product.price), "777.00")]}
    assert "decimal places" in boss.refusal(Product, where("", product.pk), setting(price=Decimal("1.005")))


def test_other_fields_survive_the_form_and_its_inlines(boss, customize):
    class Form(forms.ModelForm):
        leaflet = forms.FileField(required=False)

        def __init__(self, *args, **kwargs):
            super().__init__(*args, **kwargs)
            self.fields["tags"].queryset = Tag.objects.exclude(name="Fragile")

    class Lines(forms.BaseInlineFormSet):
        def clean(self):
            if sum(form.cleaned_data["quantity"] for form in self.forms) * self.instance.price > 1000:
                raise forms.ValidationError("Too much is on order.")

    class Orders(admin.TabularInline):
        model, formset = Order, Lines

    posts = []

    def save_model(self, request, row, form, change):
        posts.append((request.method, request.POST["name"], form.changed_data))
        row.save()

    customize(Product, form=Form, inlines=[Orders], readonly_fields=["weight"], save_model=save_model)
    Product.objects.filter(name__startswith="Brass").update(notes="  two\r\nlines \n", colour=" ")
    lamp, before, orders = where("", "A/1_x"), table(Product), table(Order)

    def tags():
        return {tag.name for tag in Product.objects.get(pk="A/1_x").tags.all()}

    boss.do(Product, lamp, setting(price=Decimal("11.5")))
    assert table(Product) == [before[0] | {"price": Decimal("11.50")}, *before[1:]]
    assert (table(Order), tags()) == (orders, {"Fragile", "Clearance"})
    assert posts == [("POST", "Brass Lamp Deluxe", ["price"])]
    assert "Orders: Too much is on order." in boss.failure(boss.card(Product, lamp, setting(price=500)))
    assert "cannot be changed" in boss.refusal(Product, lamp, setting(weight=5))

    sale = Tag.objects.get(name="Clearance").pk
    removed = boss.do(Product, lamp, setting("remove", tags=sale))
    assert (tags(), samples(removed)) == ({"Fragile"}, {"Brass Lamp Deluxe": [("Tags", "Clearance", "")]})
    boss.undo(removed)
    assert tags() == {"Fragile", "Clearance"}

    card = boss.card(Product, None, setting("add", tags=sale))
    assert list(samples(card)) == ["Pine Stool", "Wool Rug"]
    Product.objects.get(pk="C3").tags.add(Tag.objects.get(name="Fragile"))
    assert "“Wool Rug”: It has been changed" in boss.failure(card)


def test_what_the_admin_refuses_for_one_row_is_written_for_none(boss, customize):
    before = table(Order), table(Product)
    assert "“N100 for Ada Quill”: You do not have permission" in boss.refusal(Order, None, setting(quantity=2))
    assert "Price: Ensure that there are no more than 7 digits" in boss.refusal(Product, None, setting(price=10**8))
    assert "already exists" in boss.failure(boss.card(Order, OPEN, setting(number="N9")))
    assert "nothing to change" in boss.refusal(Order, OPEN, setting(status="open"))

    card = boss.card(Order, OPEN, setting(quantity=2))
    customize(Order, get_readonly_fields=lambda self, request, row=None: ["quantity"] * (row.number == "N104"))
    assert "“N104 for Oswald Veil”: Its form does not let you" in boss.failure(card)

    def change_view(self, request, object_id, **kwargs):
        if object_id == "D4":
            messages.error(request, "Stools are frozen.")
            return HttpResponseRedirect("/")
        return admin.ModelAdmin.change_view(self, request, object_id, **kwargs)

    customize(Product, change_view=change_view)
    assert "“Pine Stool”: Stools are frozen." in boss.failure(boss.card(Product, None, setting(colour="blue")))
    customize(Product, save_model=lambda *args: None)
    assert "did not keep" in boss.failure(boss.card(Product, where("", "C3"), setting(colour="blue")))
    assert (table(Order), table(Product), LogEntry.objects.count()) == (*before, 0)


def test_a_form_that_writes_or_raises_leaves_nothing_behind_a_card(boss, customize):
    class Form(forms.ModelForm):
        def clean(self):
            Tag.objects.create(name="Checked")
            return {**self.cleaned_data, "weight": 1 // int(self.cleaned_data["price"])}

    customize(Product, form=Form)
    boss.card(Product, where("", "C3"), setting(price=1))
    assert "The admin failed" in boss.refusal(Product, where("", "C3"), setting(price=0))
    assert not Tag.objects.filter(name="Checked")


@isolate_apps("tests.shop")
def test_fields_that_a_post_cannot_carry_are_kept():
    class Parcel(models.Model):
        label = models.CharField(max_length=9)
        photo = models.ImageField()
        details = models.JSONField()
        note = models.TextField(null=True, blank=True)  # noqa: DJ001
        code = models.CharField(max_length=9, null=True, blank=True)  # noqa: DJ001
        sent_at = models.DateTimeField(default=timezone.now)
        transit = models.DurationField()

        class Meta:
            app_label = "shop"

        def __str__(self):
            return self.label

    kept = {"photo": "lost.png", "details": "text", "note": None, "code": "", "sent_at": timezone.now()}
    parcel = Parcel(label="old", transit=timedelta(microseconds=5), **kept)
    form_class = forms.modelform_factory(Parcel, fields="__all__")
    form = FilledForm(form_class, {"label": "new"})(QueryDict(mutable=True), {}, instance=parcel)
    assert (form.errors, form.changed_data) == ({}, ["label"])
    assert {name: getattr(form.save(commit=False), name) for name in kept} == kept
    assert (parcel.label, parcel.transit.microseconds) == ("new", 5)


def test_the_work_is_linear_and_has_a_limit(boss, settings):
    Customer.objects.bulk_create(
        Customer(first_name="A", last_name=str(n), city=f"{n // 10:02}"[:2]) for n in range(30)
    )

    def queries(*cities):
        card = boss.card(Customer, where("city", *cities), setting(first_name=f"B{len(cities)}"))
        with CaptureQueriesContext(connection) as captured:
            assert boss.press(card)["status"] == "DONE"
        return len(captured)

    ten, twenty, thirty = queries("00"), queries("00", "01"), queries("00", "01", "02")
    assert thirty - twenty <= twenty - ten + 2 <= 120
    settings.USHER = {**settings.USHER, "MAX_CHANGED_ROWS": 34}
    assert "more than 34 customers" in boss.refusal(Customer, None, setting(city="Faro"))


@isolate_apps("tests.shop")
def test_a_unique_column_that_reads_null_as_blank_text_is_no_duplicate(db):
    class NullText(models.CharField):
        def from_db_value(self, value, *args):
            return value or ""

        def get_prep_value(self, value):
            return value or None

    class Review(models.Model):
        code = NullText(max_length=10, unique=True, null=True, blank=True)
        score = models.IntegerField()

        class Meta:
            app_label = "shop"

    with connection.schema_editor() as editor:
        editor.create_model(Review)
    Review.objects.bulk_create([Review(score=1), Review(score=2)])

    filled = FilledForm(forms.modelform_factory(Review, fields="__all__"), {"score": 5})
    filled(QueryDict(mutable=True), instance=Review.objects.get(score=1)).save()
    assert list(Review.objects.order_by("score").values_list("code", "score")) == [("", 2), ("", 5)]
