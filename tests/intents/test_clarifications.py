import pytest

from intents.pipeline.clarifications import Answer
from security.errors import Code, UsherError
from tests.shop.asking import ask, labels, page, said
from tests.shop.models import Customer

pytestmark = pytest.mark.usefixtures("shop")


def open_customer(words="Quill", *answers, user="clerk"):
    return ask(user, "shop.customer.display", said("_record", words), answers=answers)


def choose(answer, label):
    question = answer.clarification
    return Answer(question.id, next(option.id for option in question.options if option.label == label))


def typed(answer, text):
    return Answer(answer.clarification.id, text=text)


def opened(answer):
    return str(page(answer).context["original"])


def test_no_row_one_row_and_several_each_have_their_outcome():
    none, several = open_customer("Zebedee"), open_customer()

    assert opened(open_customer("Ada")) == "Ada Quill"
    assert (none.status.name, none.url, labels(none)) == ("NEEDS_INPUT", None, [])
    assert "Zebedee" in none.clarification.question
    assert (several.status.name, several.url, sorted(labels(several))) == (
        "NEEDS_INPUT",
        None,
        ["Ada Quill", "José Quill"],
    )


def test_an_option_or_typed_text_answers():
    asked = open_customer()
    assert opened(open_customer("Quill", choose(asked, "José Quill"))) == "José Quill"
    assert opened(open_customer("Quill", typed(asked, "jose"))) == "José Quill"

    again = open_customer("Quill", typed(asked, "Park"))
    assert opened(open_customer("Quill", typed(asked, "Park"), choose(again, "Mina Park (Lisbon)"))) == "Mina Park"
    assert open_customer("Quill", typed(asked, "Oswald Veil")).url is None


def test_two_questions_are_answered_in_turn():
    mentions, answers = (said("customer", "Quill"), said("courier", "r")), []
    for label in ("Ada Quill", "Tortoise Freight"):
        answers.append(choose(ask("clerk", "shop.order.insert", *mentions, answers=answers), label))
    assert ask("clerk", "shop.order.insert", *mentions, answers=answers).url.endswith("&courier=TOF")


def test_a_forged_replayed_or_outdated_answer_is_refused():
    asked, ada = open_customer(), Customer.objects.get(first_name="Ada")
    hers, his = choose(asked, "Ada Quill"), choose(open_customer(user="boss"), "Ada Quill")

    def refusal(words, answer):
        with pytest.raises(UsherError) as raised:
            open_customer(words, answer)
        return raised.value.code

    assert refusal("Quill", Answer(hers.clarification_id, str(ada.pk))) is Code.INVALID_ANSWER
    assert refusal("Quill", Answer("\x00\ud800", hers.option_id)) is Code.INVALID_ANSWER
    assert refusal("Quill", his) is Code.INVALID_ANSWER
    assert refusal("Quill", Answer(hers.clarification_id, his.option_id)) is Code.INVALID_ANSWER
    assert refusal("Park", hers) is Code.INVALID_ANSWER
    assert refusal("Quill", Answer(hers.clarification_id)) is Code.BAD_INPUT
    Customer.objects.filter(pk=ada.pk).update(owner="zelda")
    assert refusal("Quill", hers) is Code.INVALID_ANSWER, "and José, who is left, does not open instead"
