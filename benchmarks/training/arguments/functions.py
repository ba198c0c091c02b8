"""More functions for the school, declared as briefly as hosts declare theirs. They are read, and never run."""

from datetime import date
from decimal import Decimal
from typing import Any

from django.contrib.auth.models import User

from assistant.functions import Call, Response, function
from demo.models import Course, Enrollment, Project, Student, Teacher


def declare() -> None:
    def hand_over(call: Call, course: Course, teacher: Teacher) -> Any:
        """Give a course to another teacher."""

    def transfer_budget(call: Call, source: Project, destination: Project, amount: Decimal) -> Any:
        """Move money between two projects."""

    def archive_project(call: Call, project: Project) -> Any:
        """Archive a project."""

    def send_reminder(call: Call, student: Student, message: str = "") -> Any:
        """Email a reminder to a student."""

    def postpone_course(call: Call, course: Course, start_date: date, reason: str = "") -> Any:
        """Make a course start later."""

    def refund_enrollment(call: Call, enrollment: Enrollment, in_full: bool = False) -> Any:
        """Pay an enrollment's fee back."""

    def rebuild_timetable(call: Call) -> Any:
        """Work the timetable out again."""

    def order_books(call: Call, course: Course, copies: int) -> Any:
        """Order textbooks for a course."""

    def assign_project(call: Call, project: Project, assignee: User) -> Any:
        """Assign a project to a user."""

    def print_badges(call: Call, students: list[Student]) -> Any:
        """Print name badges."""

    for handler in list(locals().values()):
        handler.__annotations__["return"] = Response
        function(permission="school.change_project")(handler)
