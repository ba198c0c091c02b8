import csv
from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from intents.mixins import IntentAdminMixin

from .models import PASS_MARK, Course, Enrollment, Project, Student, Teacher


class ResultFilter(admin.SimpleListFilter):
    title = _("result")
    parameter_name = "result"

    def lookups(self, request: HttpRequest, model_admin: admin.ModelAdmin) -> list[tuple[str, Any]]:
        return [("passed", _("Passed")), ("failed", _("Failed")), ("ungraded", _("Not graded"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Enrollment]) -> QuerySet[Enrollment]:
        match self.value():
            case "passed":
                return queryset.filter(grade__gte=PASS_MARK)
            case "failed":
                return queryset.filter(grade__lt=PASS_MARK)
            case "ungraded":
                return queryset.filter(grade=None)
        return queryset


@admin.register(Student)
class StudentAdmin(IntentAdminMixin, admin.ModelAdmin):
    intent_nouns = [_("pupil"), _("learner")]
    list_display = ["full_name", "email", "city", "year", "born_on", "has_scholarship", "advisor"]
    list_filter = ["year", "has_scholarship", "city", "advisor", ("email", admin.EmptyFieldListFilter)]
    list_select_related = ["advisor"]
    search_fields = ["first_name", "last_name", "email"]
    autocomplete_fields = ["advisor"]
    actions = ["export_contacts"]

    @admin.action(description=_("Export the contacts of selected students"), permissions=["view"])
    def export_contacts(self, request: HttpRequest, queryset: QuerySet[Student]) -> HttpResponse:
        response = HttpResponse(content_type="text/csv")
        response["Content-Disposition"] = 'attachment; filename="contacts.csv"'
        rows = queryset.values_list("first_name", "last_name", "email")
        # A spreadsheet would run a cell that starts like a formula.
        csv.writer(response).writerows([text.lstrip("=+-@\t\r ") for text in row] for row in rows)
        return response

    @admin.display(description=_("name"), ordering="last_name")
    def full_name(self, student: Student) -> str:
        return str(student)


@admin.register(Teacher)
class TeacherAdmin(IntentAdminMixin, admin.ModelAdmin):
    intent_nouns = [_("instructor"), _("professor")]
    list_display = ["last_name", "first_name", "email", "department", "hired_on", "is_full_time", "course_count"]
    list_filter = ["department", "is_full_time", "hired_on"]
    search_fields = ["first_name", "last_name", "email"]
    ordering = ["last_name", "first_name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Teacher]:
        return super().get_queryset(request).annotate(course_count=Count("courses", distinct=True))

    @admin.display(description=_("number of courses"), ordering="course_count")
    def course_count(self, teacher: Any) -> int:
        return teacher.course_count


@admin.register(Course)
class CourseAdmin(IntentAdminMixin, admin.ModelAdmin):
    intent_nouns = [_("class"), _("subject")]
    list_display = ["name", "code", "teacher", "level", "credits", "fee", "starts_on", "is_online", "grade_report"]
    list_filter = [("teacher", admin.RelatedOnlyFieldListFilter), "department", "level", "is_online", "is_cancelled"]
    list_select_related = ["teacher"]
    date_hierarchy = "starts_on"
    search_fields = ["name", "=code"]

    @admin.display(description=_("report"))
    def grade_report(self, course: Course) -> str:
        return format_html('<a href="{}">{}</a>', reverse("school:grade-report", args=[course.pk]), _("Grades"))


@admin.register(Enrollment)
class EnrollmentAdmin(IntentAdminMixin, admin.ModelAdmin):
    intent_nouns = [_("registration"), _("enrolment")]
    list_display = ["student", "course", "enrolled_at", "status", "grade", "is_paid"]
    list_filter = ["status", ResultFilter, "is_paid", "enrolled_at", "course__department", "course__teacher"]
    list_select_related = ["student", "course"]
    date_hierarchy = "enrolled_at"
    search_fields = ["student__first_name", "student__last_name", "course__name"]
    autocomplete_fields = ["student", "course"]
    actions = ["mark_paid"]

    @admin.action(description=_("Mark selected enrollments as paid"), permissions=["change"])
    def mark_paid(self, request: HttpRequest, queryset: QuerySet[Enrollment]) -> None:
        count = queryset.filter(is_paid=False).update(is_paid=True)
        message = ngettext(
            "%(count)d enrollment was marked as paid.", "%(count)d enrollments were marked as paid.", count
        )
        self.message_user(request, message % {"count": count})


@admin.register(Project)
class ProjectAdmin(IntentAdminMixin, admin.ModelAdmin):
    list_display = ["name", "status", "supervisor", "budget", "due_on"]
    list_filter = ["status", "supervisor", "due_on", ("members", admin.RelatedOnlyFieldListFilter)]
    list_select_related = ["supervisor"]
    search_fields = ["name", "notes"]
    autocomplete_fields = ["members"]
    fieldsets = [
        (None, {"fields": ["name", "status", "supervisor", "members"]}),
        (_("Planning"), {"fields": ["budget", "due_on", "notes"]}),
    ]
