"""Functions for the tests, in this process and in the servers that they start."""

import os
import sys
import time
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Literal
from uuid import uuid4

from django.contrib.auth.models import Group
from django.db import transaction
from pydantic import Field

from assistant.functions import Call, Parameter, Response, function
from demo.models import Course, Project, Student, Teacher

runs = []


def declare():
    @function(permission="school.view_project", ask_for_confirmation=False)
    def echo(
        call: Call,
        text,
        count: Annotated[int, Field(gt=0)] = 1,
        ratio: float | None = None,
        amount: Decimal | None = None,
        flag: bool = False,
        day: date | None = None,
        moment: datetime | None = None,
        year: Student.Year | None = None,
        size: Literal["small", "extra_large"] = "small",
        student: Student | None = None,
    ) -> Response:
        """Repeat the arguments."""
        runs.append(dict(locals()))
        return Response.to_ai(text)

    @function(permission="school.change_project", ask_for_confirmation=False)
    def misbehave(call: Call, project: Project, how: str) -> Response:
        project.notes = "written"
        project.save()
        Group.objects.create(name="written")
        if how == "raise":
            raise RuntimeError("the vault's code is 4711")
        if how == "exit":
            sys.exit(1)
        if how == "dangle":
            Project.objects.filter(pk=project.pk).update(supervisor_id=10**9)
        if how == "late":
            transaction.on_commit(lambda: 1 / 0)
        return {"error": Response.error("No\0 way\ud800."), "forget": None}.get(how, Response.to_user("Done."))

    @function(permission="school.change_course")
    def hand_over(call: Call, course: Course, teacher: Teacher) -> Response:
        runs.append({"call": call})
        return Response.to_user(f"{course} goes to {teacher}, or {teacher.last_name.upper()} for short.")

    @function(permission="school.view_course")
    def poach(call: Call, course: Annotated[Course, Parameter(permission="school.delete_course")]) -> Response:
        return Response.to_user("Done.")

    @function(permission="school.change_course", ask_for_confirmation=False)
    def cancel_everything(call: Call, course: Course | None = None) -> Response:
        return Response.to_user("Done.")

    @function(permission="school.delete_project", ask_for_confirmation=False)
    def scrap(call: Call, project: Project) -> Response:
        project.delete()
        return Response.to_user("Scrapped.")

    def top_up(call: Call, project: Project, stall: str = "") -> Response:
        """Stalls once if given a file's path: it writes its process id there, after its own writes."""
        project.budget += 1
        project.save()
        Group.objects.create(name=f"run {uuid4()}")
        if stall and not Path(stall).exists():
            Path(stall).write_text(str(os.getpid()))
            time.sleep(60)
        time.sleep(0.2)
        return Response.to_user(f"Run {uuid4()}")

    function(permission="school.change_project")(top_up)
    function(permission="school.change_project", name="top_up_now", ask_for_confirmation=False)(top_up)
