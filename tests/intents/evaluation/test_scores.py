from intents.evaluation.scores import Choice, compare_thresholds
from intents.metadata.specs import ProfileSpec

PROFILE = ProfileSpec(match_threshold=0.2, sure_threshold=0.3, margin=0.08)
GOOD = [Choice(0.9, 0.5, is_right=True, is_in_scope=True)] * 20


def test_thresholds_that_do_well_are_kept():
    present, suggested = compare_thresholds([*GOOD, Choice(0.1, 0.1, is_right=False, is_in_scope=False)], PROFILE)
    assert suggested == present
    assert (present.sure_right, present.sure_wrong, present.asked, present.no_match) == (20, 0, 0, 1)


def test_sentences_that_should_match_nothing_raise_the_lowest_threshold():
    present, suggested = compare_thresholds(GOOD + [Choice(0.5, 0.5, is_right=False, is_in_scope=False)] * 5, PROFILE)
    assert (present.sure_wrong, suggested.sure_wrong, suggested.sure_right, suggested.no_match) == (5, 0, 20, 5)
    assert 0.5 < suggested.match_threshold <= suggested.sure_threshold <= 0.9


def test_close_wrong_calls_widen_the_margin_and_nothing_else():
    _present, suggested = compare_thresholds(GOOD + [Choice(0.9, 0.12, is_right=False, is_in_scope=True)] * 3, PROFILE)
    assert (suggested.match_threshold, suggested.sure_threshold, suggested.margin) == (0.2, 0.3, 0.15)
    assert (suggested.sure_wrong, suggested.asked) == (0, 3)


def test_needless_questions_lower_the_sure_threshold():
    present, suggested = compare_thresholds(GOOD + [Choice(0.25, 0.2, is_right=True, is_in_scope=True)] * 5, PROFILE)
    assert (present.asked, suggested.asked, suggested.sure_threshold) == (5, 0, 0.25)


def test_a_page_that_warns_is_no_confident_mistake():
    present, _suggested = compare_thresholds([Choice(0.9, 0.5, is_right=False, is_in_scope=True, warns=True)], PROFILE)
    assert (present.sure_wrong, present.asked) == (0, 1)
