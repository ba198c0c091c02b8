import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from intents.evaluation.cases import CasesError, read_cases

GOOD = '{"text": "cursos en línea", "resolver": "school.course.list"}'


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "cases.jsonl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_cases(path)

    return read


def test_a_file_saved_on_windows_reads_the_same_and_keeps_its_line_numbers(read):
    case = read(GOOD)[1]
    assert read(f"\ufeff{GOOD}\r\n \r\n{GOOD}\r\n\r\n") == {1: case, 3: case}


def test_a_line_separator_inside_a_sentence_does_not_end_the_line(read):
    assert read('{"text": "a\u2028b", "resolver": null}')[1].text == "a\u2028b"


def test_every_way_to_write_an_expectation(read):
    parameters = {"a": 1, "b": ["x", True], "c": {"between": [1, 2.5]}, "d": [{"less": 3}, {"equals": ["x", "y"]}]}
    case = read(json.dumps({"text": "t", "resolver": ["r", "s"], "parameters": parameters}))[1]
    assert case.resolver == ("r", "s")
    assert case.parameters == {
        "a": ({"equals": (1,)},),
        "b": ({"equals": ("x",)}, {"equals": (True,)}),
        "c": ({"between": (1, 2.5)},),
        "d": ({"less": (3,)}, {"equals": ("x", "y")}),
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"text": "a",', "line 2: not JSON at column 14"),
        ('["a"]', "line 2: expected an object"),
        ('{"text": "a"}', "line 2: resolver: this field is required"),
        ('{"text": " ", "resolver": null}', "line 2: text: it is empty"),
        ('{"text": "a", "resolver": null, "usr": "x"}', "line 2: usr: there is no such field"),
        ('{"text": "a", "text": "b", "resolver": null}', "line 2: the key 'text' is given twice"),
        ('{"text": "a", "resolver": null, "now": "01/02/2024"}', "line 2: now: "),
        ('{"text": "a", "resolver": "r", "parameters": {"p": {"over": 1}}}', "line 2: parameters.p.over: .*'greater'"),
        ('{"text": "a", "resolver": "r", "parameters": {"p": []}}', "line 2: parameters.p: it is empty"),
        ('{"text": "a", "resolver": "r", "parameters": {"p": {"less": null}}}', "line 2: parameters.p: less needs a"),
        ("[" * 100_000, "line 2: "),
    ],
    ids=lambda value: value[:30],
)
def test_an_error_names_its_line(read, line, message):
    with pytest.raises(CasesError, match=message):
        read(f"{GOOD}\n{line}\n{GOOD}")


def test_files_that_hold_no_usable_text(read, tmp_path):
    with pytest.raises(CasesError, match="line 2: not UTF-8"):
        read(f"\n{GOOD}".encode("cp1252"))
    with pytest.raises(CasesError, match="holds no cases"):
        read("\n")
    with pytest.raises(CasesError, match="No such file"):
        read_cases(tmp_path / "missing.jsonl")
    with pytest.raises(CasesError, match=r"line 20: .*\n  and 5 more$"):
        read("x\n" * 25)


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["p", "equals"]), inner),
    max_leaves=4,
)


@settings(
    derandomize=True, max_examples=100, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture]
)
@given(st.dictionaries(st.sampled_from(["text", "resolver", "parameters", "now", "user"]), VALUES, max_size=2))
def test_any_object_is_a_case_or_an_error_with_its_line(read, fields):
    try:
        outcome = list(read(json.dumps({"text": "a", "resolver": "r", **fields})))
    except CasesError as error:
        outcome = str(error)
    assert outcome == [1] or "line 1: " in outcome
