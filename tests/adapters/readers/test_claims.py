import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crosscheck import InputError
from crosscheck.adapters.readers.claims import read_claims


@pytest.fixture
def read(tmp_path):
    def save_and_read(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        return [(claim.id, claim.claim) for claim in read_claims(tmp_path / name)]

    return save_and_read


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Tea costs 2,50.\r\n\r\n3 boats sank.\r\n"),
        ("a.md", "1. Tea costs 2,50.\n- 3 boats sank."),
        ("a.txt", '{"id": "c1", "claim": "Tea costs 2,50."}\n\n{"Claim": "3 boats sank."}'),
        ("a.json", '[\n"Tea costs 2,50.",\n{"claim": "3 boats sank."}\n]'),
        ("a.csv", 'My claims\n\nID;Claim\nc1;Tea costs 2,50.\n;\nc2;"3 boats sank."\n'),
        ("a.csv", 'claim\n"Tea costs 2,50."\n3 boats sank.\n'),
    ],
)
def test_each_way_to_save_claims_reads_the_same(read, name, content):
    assert read(name, content) == [("c1", "Tea costs 2,50."), ("c2", "3 boats sank.")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "\n\n", "no claims"),
        ("a.jsonl", '{"claim": "Fine."}\n{"claim": "Cut', "line 2.*cut short"),
        ("a.jsonl", '{"id": 1, "text": "Wrong key."}', 'line 1: there is no "claim"'),
        ("a.jsonl", '{"claim": ' + "[" * 100_000, "nested more than"),
        ("a.csv", "id,text\n1,Wrong header.", 'no column headed "claim"'),
        ("a.csv", "id,claim\n1,Tea costs 2,50.", "line 2: 3 cells"),
    ],
    ids=range(6),
)
def test_a_bad_file_is_refused_with_the_place(read, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read(name, content)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.lists(st.sampled_from([*'{}[]":,;\n 1x', "claim", '"claim"', "id", "\\ud800"])).map("".join),
    st.sampled_from(["a.txt", "a.jsonl", "a.csv"]),
)
def test_any_text_gives_claims_or_a_refusal(read, content, name):
    try:
        claims = read(name, content)
    except InputError:
        return
    assert all(claim_id and text.encode() for claim_id, text in claims)
