"""From the list of unanswered sentences to a term."""

import pytest
from django.contrib.auth.models import User

from demo.models import Course, Student, Teacher
from intents.models import LoggedRequest, Term
from intents.resolution import resolve
from tests.shop.asking import caller, form_of, listed
from tests.vocabulary.conftest import ask, condition, teach

UNANSWERED = "/admin/usher_intents/unansweredrequest/"
TERMS = "/admin/usher_intents/term/"


def typed(text, user="registrar"):
    """The page for teaching a sentence that this user has just tried."""
    resolve(caller(user).request, text)
    return f"{UNANSWERED}{LoggedRequest.objects.latest('id').pk}/learn/"


def save(client, page, /, **term):
    preview = client.post(page, term)
    assert not preview.context["form"].errors
    return client.post(page, {**term, "seen": preview.context["seen"], "_save": ""}, follow=True)


def waiting(client):
    return [entry.text for entry in client.get(UNANSWERED).context["cl"].result_list]


def test_a_word_for_a_page_works_with_any_records_name(root):
    page, _other = typed("Pull up the docket for Emma Smith"), typed("docket of Emma Smith")
    assert root.get(page).context["form"]["words"].value() == "docket"
    save(root, page, words="docket", kind="page", page="school.student.display")
    assert waiting(root) == []
    for student in (Student.objects.get(first_name="Emma", last_name="Smith"), Student.objects.last()):
        assert (
            ask(f"Pull up the docket for {student}", "registrar").url == f"/admin/school/student/{student.pk}/change/"
        )


def test_a_verb_may_be_split_by_a_name(root):
    page = typed("sign Emma Smith up for Literature")
    save(root, page, words="sign up", kind="page", page="school.enrollment.insert")
    assert waiting(root) == []
    initial = form_of(ask("sign Emma Smith up for Literature", "registrar")).initial
    assert str(Student.objects.get(pk=initial["student"])) == "Emma Smith"
    assert "Literature" in Course.objects.get(pk=initial["course"]).name
    for text in ("don't sign Emma Smith up for Literature", "who signed up for Literature", "how many sign up"):
        assert "/add/" not in (ask(text, "registrar").url or "")


def test_a_word_for_a_function(root):
    course = Course.objects.filter(is_cancelled=False).first()
    page = typed(f"mothball {course.code}", "admin")
    functions = dict(root.get(page).context["form"].fields["page"].choices[1:])
    name = next(name for name, title in functions.items() if title == "Cancel course")
    preview = root.post(page, {"words": "mothball", "kind": "page", "page": name})
    assert (preview.context["attempt"].title, preview.context["attempt"].resolves) == ("Cancel course", True)
    assert course.name in preview.context["preview"].shown.meaning
    assert not Course.objects.get(pk=course.pk).is_cancelled

    # A function that still has a question has understood its word all the same.
    term = {"words": "shelve", "kind": "page", "page": "function:set_project_status"}
    preview = root.post(typed("shelve Apollo", "admin"), term)
    assert "Which status?" in preview.text
    assert "<mark>" not in preview.text


def test_a_condition_is_previewed_before_it_is_saved(root):
    page = typed("retired teachers")
    assert "<mark>retired</mark>" in root.get(page).text
    term = {"words": "retired", "kind": "condition", "definition": "teachers who are not full time"}
    assert "full time" in root.post(page, term).context["preview"].shown.meaning
    assert "was not saved" in root.post(page, {**term, "seen": "something else", "_save": ""}).text
    assert "not understood: “zxqv”" in root.post(page, {**term, "definition": "full time zxqv teachers"}).text
    assert (Term.objects.count(), LoggedRequest.objects.count(), waiting(root)) == (0, 1, ["retired teachers"])
    save(root, page, **term)
    assert waiting(root) == []
    assert set(listed(ask("retired teachers", "registrar"))) == set(Teacher.objects.filter(is_full_time=False))


def test_a_sentence_stays_until_it_resolves(root):
    page = typed("retired teachers")
    assert "stays on the list" in save(root, page, words="dons", kind="model", model="school.teacher").text
    assert "stays on the list" in root.post(page, {"_settle": ""}, follow=True).text
    assert (Term.objects.count(), waiting(root)) == (1, ["retired teachers"])


def test_a_missing_permission_is_shown_as_one(root, staff):
    page = typed("projects on hold")
    for operator in (root, staff("view_loggedrequest", "add_term")):
        assert "school.view_project is missing" in operator.get(page).text
    staff("view_project", name="registrar")
    assert "Missing permission" not in root.get(page).text
    root.post(page, {"_settle": ""})
    assert waiting(root) == []


def test_an_operator_learns_no_record_through_the_preview(root, staff):
    page, operator = typed("enroll Emma Smith in Literature"), staff("view_loggedrequest", "add_term")
    assert "Literature and Analysis" in root.get(page).text
    assert "Literature and Analysis" not in operator.get(page).text
    refused = operator.post(page, {"words": "town", "kind": "field", "column": "school.student:city"})
    assert list(refused.context["form"].errors) == ["column"]


def test_a_user_who_cannot_sign_in_is_not_stood_in_for(root):
    page = typed("retired teachers")
    User.objects.filter(username="registrar").update(is_active=False)
    done = save(root, page, words="retired", kind="condition", definition="teachers who are not full time")
    assert "cannot be tried as registrar" in done.text
    assert waiting(root) == ["retired teachers"]


@pytest.mark.parametrize(
    ("term", "faulty"),
    [
        ({"words": "?!", "kind": "model", "model": "school.course"}, "words"),
        ({"words": "Premium", "kind": "model", "model": "school.course"}, "words"),
        ({"words": "odd", "kind": "value"}, "choice"),
        ({"words": "odd", "kind": "measure", "definition": "online courses"}, "definition"),
    ],
)
def test_a_bad_term_is_refused(root, term, faulty):
    teach(condition("premium", "advanced courses"))
    assert list(root.post(f"{TERMS}add/", term).context["adminform"].form.errors) == [faulty]


def test_a_tenants_operator_writes_only_its_own_terms(staff, tenants):
    teach(condition("premium", "advanced courses"), condition("southern", "online courses", tenant="south"))
    operator = staff("add_term", "change_term", "delete_term", "view_course")
    operator.defaults["HTTP_X_TENANT"], shared = "north", Term.objects.get(tenant="")
    term = {"words": "remote", "kind": "condition", "definition": "online courses", "is_active": "on"}
    operator.post(f"{TERMS}add/", {**term, "is_shared": "on"})
    own = Term.objects.get(tenant="north")
    assert list(operator.get(TERMS).context["cl"].result_list) == [shared, own]
    assert "advanced courses" in operator.get(f"{TERMS}{shared.pk}/change/").text
    assert operator.post(f"{TERMS}{shared.pk}/change/", term).status_code == 403
    operator.submit(f"{TERMS}{own.pk}/change/", {"definition": "beginner courses"})
    assert set(listed(ask("remote courses", tenant="north"))) == set(Course.objects.filter(level="beginner"))
    for action in ("deactivate", "delete_selected"):
        operator.post(TERMS, {"action": action, "_selected_action": [shared.pk, own.pk], "post": "yes"})
    assert list(Term.objects.values_list("words", "is_active")) == [
        ("premium", True),
        ("remote", False),
        ("southern", True),
    ]
