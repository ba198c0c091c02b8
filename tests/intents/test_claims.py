"""The interpreter's stages that need no database."""

from datetime import UTC, datetime
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from intents.interpreters.rules.claims import Claim, choose
from intents.interpreters.rules.evidence import judge
from intents.interpreters.rules.marks import Marks, mask_of, positions_of
from intents.language.cues import Cue, find_cues, language_of, polarity
from intents.language.languages import available_languages, get_language
from intents.language.morphology import Role, opposite, roles_in, rooter
from intents.metadata.specs import ProfileSpec
from intents.pipeline.readings import Reading, Verdict
from realms.text.tokens import Sentence, Span

EN, ES = get_language("en"), get_language("es")


def marked(text):
    return Marks(
        Sentence(text), EN, datetime(2026, 3, 18, tzinfo=UTC), lambda word: word in {"march", "late", "the", "top"}
    )


def said(marks, mask):
    return [marks.sentence.folded[at] for at in positions_of(mask)]


@pytest.mark.parametrize("code", available_languages())
def test_a_language_has_every_cue_and_role(code):
    wording = get_language(code).wording
    assert (set(wording.cues), set(wording.roles)) == (set(Cue), set(Role))


def test_the_longest_cue_wins():
    [cued] = find_cues(Sentence("Get rid of"), EN)
    assert (cued.span, cued.cues) == (Span(0, 3), {Cue.DELETE})


def test_only_words_that_ask_for_something_must_be_explained():
    marks = marked("Could you show me the late wigdets that are not from “the top” since March?")
    assert said(marks, marks.content) == ["late", "wigdets", "not", "the", "top", "since", "march"]
    assert said(marks, marks.suspect) == ["wigdets"]


def test_a_sentence_is_read_in_its_own_language():
    assert language_of(Sentence("muéstrame todas las cosas"), EN) is ES
    assert language_of(Sentence("open Maria de la Cruz"), EN) is EN
    assert [polarity(Sentence(text), ES) for text in ("Sí, por favor", "no", "tal vez")] == [True, False, None]


def test_forms_of_a_word():
    root = rooter(EN)
    assert [root(word) for word in ("supervised", "paid", "assigned")] == list(
        map(root, ("supervisor", "payment", "assignee"))
    )
    assert [opposite(word, EN) for word in ("inactive", "disabled", "into")] == ["active", "enabled", None]
    assert roles_in(["Fecha de nacimiento"]) == {Role.DATE, Role.BIRTH}


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(1, 3), st.floats(0.3, 1)), max_size=6))
def test_the_best_claims_that_do_not_collide_are_chosen(drawn):
    marks = marked("aa bb cc dd ee ff gg hh")
    claims = [Claim(mask_of(Span(start, start + size)), quality) for start, size, quality in drawn]

    def gain(some):
        return sum(claim.gain(marks) for claim in some)

    def is_disjoint(some):
        return not any(one.mask & other.mask for one, other in combinations(some, 2))

    subsets = (some for size in range(len(claims) + 1) for some in combinations(claims, size) if is_disjoint(some))
    chosen = choose(claims, marks)
    assert is_disjoint(chosen)
    assert gain(chosen) == pytest.approx(max(map(gain, subsets)))


@pytest.mark.parametrize(
    ("scores", "expected"),
    [
        ([0.9, 0.5], (Verdict.SURE, 1)),
        ([0.9, 0.85, 0.5], (Verdict.UNSURE, 2)),
        ([0.2], (Verdict.UNSURE, 1)),
        ([0.1], (Verdict.NOTHING, 0)),
    ],
)
def test_verdicts(scores, expected):
    assert judge([Reading(None, score) for score in scores], ProfileSpec()) == expected
