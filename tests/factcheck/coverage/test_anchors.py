from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.factcheck.coverage.anchors import find_anchors

LANGUAGES = ["en", "fr", "de", "es", "zh"]
WORDS = "0|1|12|2019|May|mai|Uhr|million|to|one|half|a|between | and |http://"
PIECES = [*WORDS.split("|"), *" \n,.-–/:%$€mh\"'“”„«»‘’½²٣İß\0"]
TEXTS = st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join)


def found(kind, text, language="en"):
    return [anchor.text for anchor in find_anchors(text, language) if anchor.kind == kind]


def test_anchors_are_counted_by_kind_in_reading_order():
    anchors = find_anchors('On 3 May 2021 she said "we lost $4m in 2020", and 12 staff left.')
    assert [(anchor.anchor_id, anchor.text) for anchor in anchors] == [
        ("t1", "3 May 2021"),
        ("q1", '"we lost $4m in 2020"'),
        ("n1", "$4m"),
        ("t2", "2020"),
        ("n2", "12"),
    ]


@pytest.mark.parametrize(
    ("language", "before", "date", "after"),
    [
        ("en", "It opened on ", "Tuesday, Sept. 4, 2018", "."),
        ("en", "It opened on the ", "4th of March", "."),
        ("en", "It opened in ", "May", "."),
        ("en", "It opened ", "last June", "."),
        ("en", "It runs on ", "June 3 and 4", "."),
        ("en", "It opened at ", "9:30 a.m. EST", " sharp."),
        ("en", "It opened at ", "6 in the morning", "."),
        ("en", "It grew in the ", "mid-1970s", "."),
        ("en", "A mill of the ", "18th Century", "."),
        ("en", "The season ", "2019-20", " was lost."),
        ("en", "The ", "2016", " elections were close."),
        ("en", "In ", "2019", " people left."),
        ("en", "They reached Euro ", "2020", "."),
        ("en", "Filed ", "2021-03-04", "."),
        ("fr", "Ouvert le ", "1er août 2001", "."),
        ("fr", "Ouvert vers ", "18 h 45", "."),
        ("fr", "Ouvert du ", "3 au 5 fevrier", "."),
        ("de", "Es öffnet am ", "3., 10. und 17. März", "."),
        ("de", "Es öffnete ", "Ende Jänner 2015", "."),
        ("de", "Es öffnet um ", "14.30 Uhr", "."),
        ("de", "Es öffnete am ", "04.03.2021", "."),
        ("de", "Es öffnete im ", "August", "."),
        ("es", "Abrió el ", "2 de mayo del 2000", "."),
        ("es", "Abrió a las ", "18.45 horas", "."),
        ("zh", "港口于", "2019", "年开放"),
    ],
)
def test_a_date_is_one_whole_anchor(language, before, date, after):
    anchors = find_anchors(before + date + after, language)
    assert [(anchor.kind, anchor.text) for anchor in anchors] == [("time", date)]


@pytest.mark.parametrize(
    ("language", "before", "number", "after"),
    [
        ("en", "It cost ", "US$1.2 billion", "."),
        ("en", "It cost ", "£50.8bn", "."),
        ("en", "It cost ", "75 USD million", "."),
        ("en", "It cost ", "$2 to $3 million", "."),
        ("en", "It rose ", "3-4 per cent", "."),
        ("en", "It fell to ", "-12°C", "."),
        ("en", "They hired ", "two hundred and twenty-five", " people."),
        ("en", "They hired ", "2000", " people."),
        ("en", "It holds ", "2000 to 3000 tonnes", "."),
        ("en", "They won ", "3-1", "."),
        ("en", "A flat of ", "45m2", "."),
        ("en", "Only ", "11", " of them came."),
        ("fr", "Il coûte ", "1 250,5 millions d’euros", "."),
        ("fr", "Il y a ", "soixante-douze", " navires."),
        ("de", "Es kostet ", "3,5 Mio. Euro", "."),
        ("de", "Die Zahl ", "20 000", " ist hoch."),
        ("es", "Cuesta ", "1,45 mil millones de dólares", "."),
        ("zh", "港口有", "300", "人"),
    ],
)
def test_a_number_is_one_whole_anchor(language, before, number, after):
    anchors = find_anchors(before + number + after, language)
    assert [(anchor.kind, anchor.text) for anchor in anchors] == [("number", number)]


@pytest.mark.parametrize(
    "text",
    [
        "They may march on Tuesday. May we come?",
        "One of them waited a year, and no one came.",
        "Covid-19 closed the A55 and 9to5Shop.",
        "See https://example.org/2020/05/item-12 and pic.example.com/4p7.",
        "1. Open the gate.\n2) Close it.",
        "The quay is shut.[4]",
        "They found room for a fifth passenger.",
        "The dockers' union didn't like the pilots' rock 'n' roll.",
    ],
)
def test_words_that_only_look_like_anchors_are_none(text):
    assert find_anchors(text) == []


def test_a_word_stuck_to_a_number_is_read_once():
    assert found("number", "12twenty ships") == ["12twenty"]


def test_a_change_has_two_numbers():
    assert found("number", "It went from 5% to 7%.") == ["5%", "7%"]


@pytest.mark.parametrize(
    "quote",
    [
        '"It is shut"',
        "“It's ‘shut’ now”",
        "« C’est fermé »",
        "„Es ist zu“",
        "»Es ist zu«",
        "‘It’s shut’",
        "'It isn't open'",
        "``It is shut''",
        "「閉まった」",
    ],
)
def test_each_style_of_quotation_is_found(quote):
    assert found("quote", f"The pilot: {quote}, twice.") == [quote]


def test_a_quotation_that_runs_on_gives_an_anchor_per_paragraph():
    text = 'She said: "The quay is shut.\n\n"It will stay shut," she added.\n\nNobody came.'
    assert found("quote", text) == ['"The quay is shut.', '"It will stay shut,"']


def test_a_stray_mark_does_not_swallow_the_next_quotation():
    assert found("quote", 'A 12" pipe was "badly bent".') == ['"badly bent"']
    assert found("quote", "A sign of the 'old days was “badly bent”.") == ["“badly bent”"]


@given(TEXTS, st.sampled_from(LANGUAGES))
def test_any_text_gives_true_spans_and_no_number_inside_a_date(text, language):
    anchors = find_anchors(text, language)
    assert all(anchor.text and anchor.text == text[anchor.start : anchor.end] for anchor in anchors)
    values = [anchor for anchor in anchors if anchor.kind != "quote"]
    assert all(one.end <= other.start for one, other in pairwise(values))
