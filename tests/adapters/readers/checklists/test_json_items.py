import json

import pytest

from crosscheck.adapters.readers.checklists import parse_checklist, read_checklist
from crosscheck.errors import InputError, LimitError
from crosscheck.fusion.checklist import MAX_ITEMS, Item, Option

ITEM = {
    "id": "a1",
    "section": "A. Site",
    "sous_section": "Gates",
    "question": "The gate",
    "status": "RN",
    "options": [{"label": "is locked", "checked": True}, {"label": "is open", "checked": False}],
    "notes": "Try it.",
    "page": 3,
}


def read(value, **choices):
    return parse_checklist("list.json", json.dumps(value).encode(), **choices).items


@pytest.mark.parametrize(
    "value",
    [
        [ITEM],
        {"checklist_unifiee": [ITEM]},
        [{"checklist_unifiee": [ITEM]}],
        {"title": "A standard", "items": [ITEM]},
        [{key.upper(): value for key, value in ITEM.items()}],
        [ITEM | {"mappings": [{"requirement": "ISO 4.2", "controls": ["AC-2"]}]}],
        [ITEM | {"status": "rn", "page": "3", "owner": {"team": 1}}],
        [{"sections": [{"letter": "A", "title": "Site", "items": [ITEM | {"section": None}]}]}],
    ],
)
def test_every_shape_gives_the_same_item(value):
    assert read(value) == (Item.model_validate(ITEM),)


def test_nested_sections_give_a_section_and_a_subsection():
    inner = {"title": "Gates", "items": ["Is the gate locked?"]}
    (item,) = read({"title": "Standard", "sections": [{"title": "Site", "subsections": [inner]}]})
    assert (item.section, item.sous_section, item.question) == ("Site", "Gates", inner["items"][0])


def test_the_parts_of_a_question_are_items_too():
    items = read([{"question": "Is it safe?", "items": [{"question": "Is it lit?"}]}])
    assert [item.question for item in items] == ["Is it safe?", "Is it lit?"]


def test_numbers_become_ids_as_they_were_written():
    data = (
        b'[{"id": 7, "question": "a"}, {"id": 1.10, "question": "b"}, {"id": 0, "question": "c"}]'
    )
    assert [item.id for item in parse_checklist("list.json", data).items] == ["7", "1.10", "0"]


def test_options_may_be_plain_text():
    (item,) = read([{"question": "Locked?", "options": ["Yes", "No"]}])
    assert item.options == (Option(label="Yes"), Option(label="No"))


def test_made_ids_are_unique_and_outlive_a_new_first_item():
    questions = [
        "Is the gate locked at night?",
        "Is the gate locked by day?",
        "门锁了吗",
        "门锁了吗",
    ]
    ids = [item.id for item in read(questions)]
    assert len(set(ids)) == 4
    assert [item.id for item in read(["Is the gate locked?", *questions])][1:] == ids


def test_made_ids_are_the_same_in_every_release():
    (item,) = read([{"section": "B. Site", "question": "Is the gate locked?"}])
    assert item.id == "b.the-gate-locked-6d11f7"


def test_a_made_id_never_takes_a_given_one():
    made = read(["Locked?"])[0].id
    assert [i.id for i in read(["Locked?", {"id": made, "question": "Lit?"}])] == [
        f"{made}-2",
        made,
    ]


def test_the_question_key_can_be_chosen():
    value = [{"question": "Locked?", "frage": "Zu?"}]
    with pytest.raises(InputError, match=r"'question', 'frage'.*--question-column"):
        read(value)
    assert read(value, question_column="Frage")[0].question == "Zu?"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"[]", "no items"),
        (b'{"checklist_unifiee": []}', "no items"),
        (b"7", "expected a list"),
        (b"[7]", r"at \$\[0\]: expected an item"),
        (b'[\n{"question": "Lock', "line 2, column 14: the JSON is cut short"),
        (b'[{"question": "a"},]', "line 1, column .*not valid JSON"),
        (b'[{"question": "a"}, {"id": "b"}]', r"at \$\[1\]: expected a \"question\""),
        (b'[{"question": " "}]', "has no question"),
        (b'[{"question": {"en": "a"}}]', "'question' must be text"),
        (b'[{"question": "a", "question": "b"}]', "'question' twice"),
        (b'[{"question": "a", "status": "must"}]', "'must', not RN, RNE or null"),
        (b'[{"question": "a", "options": [{"label": "x", "checked": "?"}]}]', r"options\[0\]"),
        (b'[{"id": 1, "question": "a"}, {"id": "1", "question": "b"}]', r"duplicate id '1'.*\[0\]"),
        (b"%PDF-1.4", "not JSON.*it is a PDF"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_place(data, message):
    with pytest.raises(InputError, match=f"^list.json.*{message}"):
        parse_checklist("list.json", data)


@pytest.mark.parametrize(
    "data",
    [
        b"[" * 60 + b"]" * 60,
        b"[" * 200_000,
        json.dumps(["a"] * (MAX_ITEMS + 1)).encode(),
        json.dumps(["a" * 30_001]).encode(),
        json.dumps([{"question": "a", "options": ["b"] * 301}]).encode(),
        b" " * 50_000_001,
    ],
    ids=["nesting", "far more nesting", "items", "text", "options", "size"],
)
def test_input_past_a_limit_is_refused(data):
    with pytest.raises(LimitError, match="limit"):
        parse_checklist("list.json", data)


def test_control_characters_and_half_surrogates_are_dropped():
    (item,) = read([{"question": "Lock\x1bed\ud800?", "options": ["Y\ud800es"]}])
    assert (item.question, item.options[0].label) == ("Locked?", "Yes")


def test_a_checklist_is_named_for_its_file(tmp_path):
    (tmp_path / "Site.JSON").write_text('["Locked?"]')
    assert read_checklist(tmp_path / "Site.JSON").name == "Site.JSON"
    with pytest.raises(InputError, match=r"absent\.json cannot be read"):
        read_checklist(tmp_path / "absent.json")
    with pytest.raises(InputError, match=r"Save it as one of \.json"):
        parse_checklist("site.pages", b"PK")


@pytest.mark.parametrize(
    ("value", "column"),
    [
        ([{"text": "Is it safe?", "controls": [{"text": "Is it lit?"}]}], None),
        ([{"question": "Is it safe?", "children": [{"question": "Is it lit?"}]}], None),
        ({"items": ["Is it safe?"], "annex": [{"title": "Yard", "items": ["Is it lit?"]}]}, None),
        ([{"ask": "Is it safe?", "items": [{"ask": "Is it lit?"}]}], "ask"),
    ],
)
def test_no_question_is_lost_to_nesting(value, column):
    items = read(value, question_column=column)
    assert [item.question for item in items] == ["Is it safe?", "Is it lit?"]


def test_the_description_of_a_section_is_no_item():
    (item,) = read([{"title": "Site", "description": "Outdoors.", "items": ["Is it lit?"]}])
    assert item.section == "Site"


@pytest.mark.parametrize("marks", [{"RN": True, "RNE": False}, {"status": "RN", "mark": "RNE"}])
def test_the_strictest_mark_and_listed_details_are_kept(marks):
    (item,) = read([{"question": "Locked?", "evidence": ["photo", "log"], **marks}])
    assert (item.status, item.notes) == ("RN", "evidence: photo\nevidence: log")
