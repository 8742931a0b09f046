import json

import pytest

from crosscheck.adapters.readers.decisions import parse_decisions
from crosscheck.errors import InputError
from crosscheck.fusion.pairs import Decision
from tests.support.workbooks import saved, workbook

HEADER = "doc1_item_id,doc2_item_id,decision,question\n"
CSV = HEADER + "1,a,accept,\n2,b,reword,Is it lit?\n3,c,reject,\n4,d,,\n"
DECIDED = (
    Decision(doc1_item_id="1", doc2_item_id="a", decision="accept"),
    Decision(doc1_item_id="2", doc2_item_id="b", decision="reword", question="Is it lit?"),
    Decision(doc1_item_id="3", doc2_item_id="c", decision="reject"),
)
OBJECTS = [decision.model_dump() for decision in DECIDED]
OPEN_PAIR = {"doc1_item_id": "4", "doc2_item_id": "d"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", CSV),
        ("d.csv", "Second round\n\n" + CSV.replace(",", " ; ").replace("\n", "\r\n;;;\r\n")),
        ("d.csv", CSV.replace(HEADER, "Doc1 ID,Doc2 ID,Décision,Wording\n")),
        ("d.csv", CSV.replace("accept", "ACCEPTED").replace("reject", "Ablehnen")),
        ("d.csv", CSV.replace("reword", "accept").replace("reject,", "reject,Left over")),
        ("d.json", json.dumps(OBJECTS).replace('"1"', "1")),
        ("d.json", json.dumps({"review": [OPEN_PAIR, OBJECTS[0]], "decisions": OBJECTS[1:]})),
    ],
)
def test_decisions_are_read_however_they_were_typed(name, content):
    assert parse_decisions(name, content.encode()) == DECIDED


def test_the_sheet_with_decisions_is_found_among_others():
    book = workbook(Other=[["Question"]], Review=[line.split(",") for line in CSV.splitlines()])
    assert parse_decisions("d.xlsx", saved(book)) == DECIDED


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.csv", HEADER + "1,a,maybe,", "line 2: the decision is 'maybe'"),
        ("d.csv", HEADER + "1,a,reword,Lit, and shut?", "line 2: 5 cells under a header of 4"),
        ("d.csv", HEADER + "1,a,reword,", "line 2: reword needs"),
        ("d.csv", HEADER + "1,a,,Lit?", "line 2: there is a wording but no decision"),
        ("d.csv", HEADER + "1,,accept,", "line 2: doc2_item_id is empty"),
        ("d.csv", "id,question\n1,Lit?", "no header row has the columns"),
        ("d.json", json.dumps([OPEN_PAIR | {"verdict": "accept"}]), r"\[0\]: expected"),
        ("d.json", json.dumps([OPEN_PAIR | {"decision": True}]), "must be text"),
        ("d.json", "{}", "expected a list"),
    ],
)
def test_a_decision_that_is_not_clear_is_refused_with_its_place(name, content, message):
    with pytest.raises(InputError, match=f"^{name}.*{message}"):
        parse_decisions(name, content.encode())
