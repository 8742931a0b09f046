import pytest

from crosscheck.fusion.checklist import Option
from crosscheck.fusion.merging import fuse_items
from crosscheck.fusion.options import merge_options
from crosscheck.fusion.pairs import Pair
from crosscheck.fusion.wording import fused_question
from tests.support.fusion import item


def paired(doc1, doc2):
    merged = merge_options(*([Option(label=x) for x in doc.split("|")] for doc in (doc1, doc2)))
    return [(o.original_doc1, o.original_doc2) for o in merged if o.source == "both"]


def wording(one, other, proposed=None):
    return fused_question(Pair(doc1=item(one), doc2=item(other), match_score=90), proposed)


def test_options_pair_by_polarity_and_not_by_likeness():
    assert paired("is signed|is not signed", "Signé|Manquant") == [
        ("is signed", "Signé"),
        ("is not signed", "Manquant"),
    ]


def test_yes_and_no_pair_in_any_order_and_language():
    assert paired("Yes|No|N/A", "Entfällt|Nein|Ja") == [
        ("Yes", "Ja"),
        ("No", "Nein"),
        ("N/A", "Entfällt"),
    ]


@pytest.mark.parametrize(
    ("doc1", "doc2"),
    [
        ("absent|present", "conforms|does not conform"),
        ("Level A|Level B", "Level C|Level D"),
        ("Paper", "Plastic"),
        ("Organic|Conventional", "Organic in conversion|Demeter"),
        ("Yes|No", "+|-"),
        ("within 2 days|not within 2 days", "within 5 days|not within 5 days"),
    ],
)
def test_options_that_may_differ_stay_apart(doc1, doc2):
    assert paired(doc1, doc2) == []


@pytest.mark.parametrize(
    ("one", "other", "kept"), [(True, True, True), (True, False, None), (None, True, None)]
)
def test_a_tick_is_kept_only_if_both_agree(one, other, kept):
    [merged] = merge_options(
        [Option(label="Yes", checked=one)], [Option(label="yes", checked=other)]
    )
    assert merged.checked is kept


def test_a_fusion_keeps_the_sections_notes_and_pages_of_both():
    one = item("Étiquettes lisibles", id="a", section="B. Stock", notes="Look.", page=3)
    fused = fuse_items(one, item("Labels", id="b", section="Labels", notes="Ask."), "Labels")
    assert fused.id.startswith("fusion.b_stock.etiquettes_lisibles-")
    assert (fused.section, fused.page) == ("B. Stock / Labels", "doc1: 3, doc2: -")
    assert fused.notes == "Doc1: Look. | Doc2: Ask."


def test_the_fuller_question_stands_for_both():
    assert wording("Is the floor clean?", "The floors are clean and dry.").endswith("and dry.")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("All floors are clean.", "Floors are dry."),
        ("Goods go to the depot.", "Goods go from the depot."),
        ("Level A is met.", "The level is met in full."),
    ],
)
def test_questions_that_each_add_a_word_are_both_kept(one, other):
    assert wording(one, other) == f"{one} / {other}"


def test_an_engine_may_reword_but_not_drop_a_number_or_a_negation():
    one, other = "Milk is not kept over 2 days.", "No milk is stored over 2 days."
    assert wording(one, other, "Milk is never held over 2 days.").startswith("Milk is never")
    assert wording(one, other, "Milk is not kept long.") == f"{one} / {other}"
    assert wording(one, other, "Milk is kept over 2 days.") == f"{one} / {other}"


def test_an_auxiliary_does_not_keep_two_options_apart():
    assert paired("is signed|is dated", "Dated|Stamped") == [("is dated", "Dated")]


def test_questions_with_the_same_words_in_other_roles_are_both_kept():
    one, other = "Raw meat is below cooked food.", "Cooked food is below raw meat."
    assert wording(one, other) == f"{one} / {other}"
