"""Fusion with the real local model, on made-up checklists."""

import pytest

from crosscheck.errors import EngineError
from crosscheck.fronts.python.fuse import fuse
from crosscheck.runtime.ledger import run_state
from tests.support.fusion import checklist, fused_ids, item, review_ids
from tests.support.runs import recent_runs
from tests.support.workbooks import workbook


def fuse_one(one, other):
    return fuse(checklist("a", one), checklist("b", other))


def in_rooms(prefix, *rooms):
    return checklist(prefix, *(item("Is the floor clean?", section=room) for room in rooms))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Is the floor clean?", "The floor is clean."),
        ("At night, the gate is locked.", "The gate is locked at night."),
        ("Ladders are inspected annually.", "Ladders are checked once a year."),
        ("Allergens are declared on the label.", "Les allergènes sont déclarés sur l'étiquette."),
        ("The cold room is kept below 5 °C.", "Der Kühlraum wird unter 5 °C gehalten."),
        (
            "Visitors sign the register on arrival.",
            "Los visitantes firman el registro a su llegada.",
        ),
    ],
)
def test_one_requirement_in_other_words_is_fused(one, other):
    assert fused_ids(fuse_one(one, other)) == [("a0", "b0")]


@pytest.mark.parametrize(
    ("one", "other", "named"),
    [
        ("Fridge temperatures are recorded.", "Freezer temperatures are recorded.", "Freezer"),
        ("Suppliers are approved.", "Les fournisseurs sont audités.", "audités"),
        ("The buyer informs the seller.", "The seller informs the buyer.", "other roles"),
        ("Does the buyer inform the seller?", "The seller informs the buyer.", "other roles"),
        ("Raw meat is below cooked food.", "Cooked food is below raw meat.", "other roles"),
        ("Cook to 75 °C and hold at 63 °C.", "Cook to 63 °C and hold at 75 °C.", "other roles"),
        ("Accidents are recorded and investigated.", "Les accidents sont enregistrés.", "for more"),
        (
            "New employees receive safety training before starting work.",
            "Agency workers receive safety training before starting work.",
            "Agency",
        ),
        ("Additives are used.", "Zusatzstoffe werden nicht verwendet.", "nicht"),
    ],
)
def test_a_near_miss_goes_to_review_with_the_difference_named(one, other, named):
    report = fuse_one(one, other)
    assert fused_ids(report) == []
    assert named in report.review[0].reason


def test_an_item_that_asks_for_less_is_a_subset():
    less, more = "Drains are cleaned.", "Drains are cleaned by a licensed contractor."
    assert [pair.relation for pair in fuse_one(less, more).review] == ["subset"]
    assert [pair.relation for pair in fuse_one(more, less).review] == ["superset"]


def test_unrelated_items_stay_apart_with_no_review():
    report = fuse_one("Wages are paid on time.", "Drains are fitted with a grille.")
    assert (fused_ids(report), report.review, len(report.checklist)) == ([], (), 2)


def test_a_terse_and_a_wordy_check_of_one_named_thing_are_fused():
    wordy = (
        "Site file and annexes: the hazard study for the bakery (HACCP), which the first audit "
        "must enclose with its report"
    )
    report = fuse_one(item(wordy, "is current", "is not current"), item("HACCP", "Current", "Old"))
    assert fused_ids(report) == [("a0", "b0")]


def test_a_list_against_itself_fuses_each_item_with_its_copy():
    questions = ["Doors are locked.", "Doors are not locked.", *["Comments"] * 12, "?"]
    report = fuse(checklist("a", *questions), checklist("b", *questions))
    assert fused_ids(report) == [(f"a{n}", f"b{n}") for n in range(len(questions))]
    assert report.review == ()


def test_a_question_asked_of_each_room_is_fused_room_by_room():
    report = fuse(
        in_rooms("a", "1. Kitchen", "2. Cellar", "3. Office"),
        in_rooms("b", "Cellar", "Kitchen", "Garage"),
    )
    assert fused_ids(report) == [("a0", "b1"), ("a1", "b0")]
    assert review_ids(report) == [("a2", "b2")]


def test_with_no_embeddings_the_local_judge_fuses_only_the_same_words(monkeypatch):
    monkeypatch.setattr("crosscheck.fusion.local.engine.LocalFusionEngine.embed", lambda *_: None)
    doc1 = checklist("a", "Floors are clean.", "Wages are paid.")
    report = fuse(doc1, checklist("b", "Floors are kept clean.", "Wages are paid."))
    assert (fused_ids(report), review_ids(report)) == ([("a1", "b1")], [("a0", "b0")])


def test_an_error_ends_the_run_as_failed(store, monkeypatch):
    def down(*_):
        raise EngineError("Down.")

    monkeypatch.setattr("crosscheck.fusion.local.engine.LocalFusionEngine.embed", down)
    with pytest.raises(EngineError):
        fuse_one("Floors are clean.", "Floors are clean.")
    [run] = recent_runs(store)
    state = run_state(store, run.run_id)
    assert (state.status, state.error.message) == ("failed", "Down.")


def test_the_report_names_a_sheet_that_was_not_read(tmp_path):
    book = workbook(Site=[["Question"], ["Is the gate locked?"]], Annex=[["Is the yard lit?"]])
    book.save(tmp_path / "site.xlsx")
    (note,) = fuse(tmp_path / "site.xlsx", checklist("b", "Is the floor clean?")).notes
    assert note == "site.xlsx: sheets left out for want of a question column: 'Annex'."
