"""What the assistant can do in the school: a function for each kind of confirmation, and one that only answers."""

from typing import Annotated

from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from assistant.functions import Call, ConfirmOption, Parameter, Response, function

from .models import Course, Enrollment, Project


@function(
    permission="school.change_project",
    title=_("Set project status"),
    examples=[
        _("Set the status of a project"),
        _("Change its status"),
        _("Mark this project as in progress"),
        _("Put the project on hold"),
        _("Close the project"),
    ],
)
def set_project_status(
    call: Call, project: Project, status: Annotated[Project.Status, Parameter(label=_("status"))]
) -> Response:
    """Set a project's status.

    Args:
        project: The project to change.
        status: Its new status.
    """
    names = {"project": project, "status": status.label}
    if project.status == status:
        return Response.error(gettext("The status of %(project)s is already “%(status)s”.") % names)
    project.status = status
    project.save(update_fields=["status"])
    return Response.to_user(gettext("The status of %(project)s is now “%(status)s”.") % names)


@function(
    permission="school.change_course",
    title=_("Cancel course"),
    examples=[_("Cancel this course"), _("Call off a class")],
    confirm_options=[
        ConfirmOption("withdraw", _("Cancel and withdraw its students"), style_is_primary=True),
        ConfirmOption("keep", _("Cancel and keep its enrollments")),
    ],
)
def cancel_course(call: Call, course: Course) -> Response:
    """Cancel a course.

    Args:
        course: The course that will not be held.
    """
    if course.is_cancelled:
        return Response.error(gettext("%(course)s is already cancelled.") % {"course": course})
    course.is_cancelled = True
    course.save(update_fields=["is_cancelled"])
    if call.option == "keep":
        return Response.to_ai(gettext("%(course)s is cancelled.") % {"course": course})
    attending = course.enrollments.filter(status__in=[Enrollment.Status.ACTIVE, Enrollment.Status.WAITLISTED])
    count = attending.update(status=Enrollment.Status.WITHDRAWN)
    message = ngettext(
        "%(course)s is cancelled, and %(count)d student was withdrawn.",
        "%(course)s is cancelled, and %(count)d students were withdrawn.",
        count,
    )
    return Response.to_ai(message % {"course": course, "count": count})


@function(
    permission="school.change_project",
    title=_("Add project note"),
    examples=[_("Add a note to this project"), _("Leave a note on a project")],
    ask_for_confirmation=False,
)
def add_project_note(
    call: Call, project: Project, note: Annotated[str, Parameter(_("What to write down."), label=_("note"))]
) -> Response:
    """Add a note to a project."""
    project.notes = f"{project.notes}\n{note}".strip()
    project.save(update_fields=["notes"])
    return Response.to_user(gettext("The note was added to %(project)s.") % {"project": project})


@function(
    permission="school.view_project",
    title=_("Summarize project"),
    examples=[_("How is this project going?"), _("Give me a summary of the project")],
    ask_for_confirmation=False,
)
def summarize_project(call: Call, project: Project) -> Response:
    """Say how a project is going."""
    members = project.members.count()
    message = ngettext(
        "%(project)s is “%(status)s”, with %(count)d member.",
        "%(project)s is “%(status)s”, with %(count)d members.",
        members,
    )
    return Response.to_user(
        message % {"project": project, "status": project.get_status_display(), "count": members},
        url=reverse("admin:school_project_change", args=[project.pk]),
        link_text=gettext("Open the project"),
    )
