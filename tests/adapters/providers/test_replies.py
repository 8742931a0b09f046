import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.adapters.providers.blocks import verbatim
from crosscheck.adapters.providers.factcheck.analysis import parse_analysis
from crosscheck.adapters.providers.replies import outermost_object
from crosscheck.errors import EngineError

RESULT = {
    "summary": 'The board said "{wait}".',
    "bias_claim_quote": ["a reckless plan"],
    "justify_bias_claim": ["The reporter judges."],
    "biases": ["The plan is reckless."],
    "counterpoints": ["It was costed."],
    "sentimentScore": -0.5,
}
ROW = {
    "quote": "a reckless plan",
    "explanation": "The reporter judges.",
    "bias": "The plan is reckless.",
    "counterpoint": "It was costed.",
}
WRAPPED = json.dumps({"step_by_step": ["Read."], "final_refined": RESULT})
VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


def kind_of(reply):
    with pytest.raises(EngineError) as failure:
        parse_analysis(reply)
    return failure.value.kind


@pytest.mark.parametrize(
    "reply",
    [
        WRAPPED,
        json.dumps(RESULT),
        json.dumps(RESULT | {"confidence": None, "perspectives": None}),
        f"Here is {{my}} answer:\n```json\n{WRAPPED}\n```\nAnything else?}}",
        f'<think>Perhaps {{"summary": ...</think>{WRAPPED}',
        f'Perhaps {{"summary": "a draft{"!" * 400}"}}</think>\n{WRAPPED}',
        WRAPPED.replace("]", ",]").replace("}}", ",},}"),
        json.dumps(RESULT | {"urlHash": "forged"}),
        json.dumps({"summary": RESULT["summary"], "bias_rows": [ROW], "sentimentScore": -0.5}),
        f'In the shape {{"a": 1}}: {WRAPPED}',
    ],
)
def test_the_result_is_read_wrapped_bare_or_amid_prose(reply):
    assert parse_analysis(reply).model_dump(mode="json") == RESULT


@pytest.mark.parametrize(
    "change",
    [
        {"biases": []},
        {"summary": ""},
        {"summary": None},
        {"sentimentScore": 1.5},
        {"sentimentScore": float("nan")},
        {"sentimentScore": "0.5"},
        {"confidence": 8},
    ],
)
def test_a_result_that_breaks_the_contract_is_a_schema_failure(change):
    assert kind_of(json.dumps({"final_refined": RESULT | change})) == "schema"


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "No.",
        "[1]",
        '{"a":' * 100_000,
        "{ " * 500_000,
        '{"a": ' + "9" * 9000 + "}",
        r'{"a": "\ud800"}',
    ],
    ids=range(7),
)
def test_what_is_not_a_json_object_is_invalid_json(reply):
    assert kind_of(reply) == "invalid_json"


def test_no_part_of_a_reply_that_was_cut_off_is_taken_for_an_answer():
    assert {kind_of(WRAPPED[:end]) for end in range(len(WRAPPED))} == {"invalid_json"}


@given(
    st.text().filter(lambda text: "{" not in text), st.dictionaries(st.text(), VALUES, min_size=1)
)
def test_any_object_is_found_whatever_prose_surrounds_it(prose, value):
    sent = json.dumps(value)
    assert json.dumps(outermost_object(prose + sent + prose)) == sent


@given(st.integers(0, len(WRAPPED)), st.integers(0, 9), st.text('{}[]",:\\ 1a', max_size=4))
def test_a_damaged_reply_gives_a_result_or_a_typed_failure(at, lost, added):
    try:
        outcome = len(parse_analysis(WRAPPED[:at] + added + WRAPPED[at + lost :]).biases)
    except EngineError as error:
        outcome = error.kind
    assert outcome in (1, "invalid_json", "schema")


@pytest.mark.parametrize("written", [95, "95", "95%", "95 %", "0.95"])
def test_a_confidence_may_be_a_percentage(written):
    assert parse_analysis(json.dumps(RESULT | {"confidence": written})).confidence == 0.95


@pytest.mark.parametrize(
    ("quote", "found"),
    [
        ("“The board did not approve”", "The board did not approve"),
        ("THE BOARD did not", "The board did not"),
        ("The board did ... approve the toll", "The board did not approve the toll"),
        ('"… approve the toll […] May."', "approve the toll in May."),
        ("The board did approve", None),
        ("the toll ... The board", None),
        ('"..."', None),
    ],
)
def test_a_quote_is_given_back_in_the_sources_own_whole_words(quote, found):
    assert verbatim(quote, "İzmir. The board did not approve the toll in May.") == found
