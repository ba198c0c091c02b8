"""Creates users who may each see one student, all of one first name, and prints what a client of theirs needs."""

import json
import sys
from random import Random

import django
from django.test import Client

from benchmarks.probes.school import coin


def main(count: int) -> None:
    from django.contrib.auth.models import Group, Permission, User
    from guardian.shortcuts import assign_perm

    from demo.models import Student
    from intents.models import IntentResolver
    from security.api.tokens import issue

    random, role, members = Random(0), Group.objects.create(name="Crowd"), []
    for number in range(count):
        user = User.objects.create_user(f"member{number}", is_staff=True)
        user.groups.add(role)
        student = Student.objects.create(first_name="Philippa", last_name=coin(random) + coin(random).lower())
        assign_perm("school.view_student", user, student)
        members.append({"token": issue(user, "Benchmark")[1], "key": student.pk, "name": student.last_name})
    operator = Client()
    operator.force_login(User.objects.get(username="admin"))
    crowd = {
        "members": members,
        "session": operator.cookies["sessionid"].value,
        "role": role.pk,
        "permission": Permission.objects.get(codename="view_teacher").pk,
        "resolver": IntentResolver.objects.get(name="school.teacher.list").pk,
    }
    print(json.dumps(crowd))


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
