import re
from decimal import Decimal

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db.models import Count, Exists, F, OuterRef, Q, Sum
from django.db.models.functions import Upper

from demo.models import Course, Enrollment, Project, Student, Teacher
from intents.metadata.catalog import current_catalog
from intents.vocabulary import Computed, declare
from intents.vocabulary.checks import check_declarations
from tests.shop.seed import user_with
from tests.vocabulary.conftest import ask, cells, is_whole
from tests.vocabulary.test_terms import shows

pytestmark = pytest.mark.usefixtures("declaring")


def test_names_conditions_and_measures_need_no_admin_subclass():
    declare(
        Course,
        nouns=["offering"],
        fields={"fee": ["sticker"]},
        values={"level": {Course.Level.BEGINNER: ["rookie"]}},
        pages={"insert": ["spin up"]},
        conditions={"bargain": Q(fee__lt=F("credits") * 70) | Q(is_online=True)},
        measures={"yield": Computed(F("fee") * F("credits"), synonyms=["haul"])},
    )
    assert check_declarations() == []
    shows("rookie offerings with a sticker over 150", Course.objects.filter(level="beginner", fee__gt=150))
    shows("bargain courses", Course.objects.filter(Q(fee__lt=F("credits") * 70) | Q(is_online=True)))
    total = Course.objects.filter(level="advanced").aggregate(sum=Sum(F("fee") * F("credits")))["sum"]
    assert cells(ask("total haul of advanced courses")) == [[Decimal(total)]]
    assert ask("spin up an advanced course").url == "/admin/school/course/add/?level=advanced"


def test_an_expression_may_depend_on_the_request():
    declare(User, conditions={"kindred": lambda request: Q(is_superuser=request.user.is_superuser)})
    auditor = user_with("auditor", "view_user")
    counts = [ask("how many kindred users", user).result.rows(1)[0][0].value for user in ("admin", auditor)]
    assert counts == [1, User.objects.filter(is_superuser=False).count()]


def test_an_expression_is_only_for_users_who_may_read_all_that_it_reads():
    declare(Course, conditions={"indebted": Q(enrollments__is_paid=False)})
    declare(Teacher, measures={"workload": Count("courses")})
    shows("indebted courses", Course.objects.filter(enrollments__is_paid=False), user="registrar")
    assert "term_indebted" not in ask("courses", "richard").inquiry.schema.fields("school.course.list")
    assert not is_whole(ask("indebted courses", "richard"))
    # He sees only his own courses, and the expression would count all.
    User.objects.get(username="richard").user_permissions.set(user_with("other", "view_teacher").user_permissions.all())
    schemas = (ask("teachers", user).inquiry.schema for user in ("registrar", "richard"))
    assert ["term_workload" in schema.fields("school.teacher.list") for schema in schemas] == [True, False]


def test_the_admins_options_and_the_main_date():
    declare(User, main_date="last_login", parameters=["username", "last_login", "date_joined"])
    declare(Project, descriptions={"list": "What we work on."})
    call_command("generate_intent_metadata", "--all", verbosity=0)
    assert current_catalog().resolvers["school.project.list"].description == "What we work on."
    fields = ask("users").inquiry.schema.fields("auth.user.list")
    assert ("email" in fields, [name for name in fields if fields[name].is_main_date]) == (False, ["last_login"])


def test_mistakes_are_found_by_check():
    declare(
        Student,
        fields={"town": ["place"]},
        values={"year": {9: ["veteran"]}},
        pages={"open": ["pull up"]},
        main_date="city",
        conditions={"odd": Q(height=1), "busy": Exists(Enrollment.objects.filter(student=OuterRef("pk")))},
        measures={"loudness": Upper("city")},
    )
    found = check_declarations()
    wanted = ["no field 'town'", "no choice '9'", "key 'open'", "main_date", "'height'", "subquery", "no number"]
    assert len(found) == len(wanted)
    assert all(part in error.msg and error.id == "intents.E003" for part, error in zip(wanted, found, strict=True))
    with pytest.raises(TypeError, match="needs a list"):
        declare(Student, nouns="pupil")


def test_the_guides_examples_work(request, tmp_path):
    page = (request.config.rootpath / "docs" / "vocabulary.md").read_text()
    blocks = dict(re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL))
    exec(blocks["python"], {})
    assert check_declarations() == []
    (file := tmp_path / "terms.yaml").write_text(blocks["yaml"].replace(", tenant: north", ""))
    call_command("load_intent_metadata", file, verbosity=0)
    sentences = re.findall(r'\| "([^"]+)" \|\n', page.partition("\n## ")[0])
    assert len(sentences) == 6
    assert [text for text in (*sentences, "underway courses") if not is_whole(ask(text))] == []
