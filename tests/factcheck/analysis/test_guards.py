import pytest
from hypothesis import given
from hypothesis import strategies as st

from crosscheck.factcheck.analysis.guards import unmatched_years, unsupported_facts

# Made up.
ARTICLE = """The Vellmar Port Authority closed the north quay on Tuesday, Sept. 4, 2018.
Repairs will cost $1.23 billion and take 24 months, its director, aged 52, told us. The crane is
from Rwanda, the steel from France and the divers from Wales. The IMO was told on 9 October.
In the 2016-17 season, 4,960 ships and 30 ferries called. "It's 8 km of rust," a pilot said."""


@pytest.mark.parametrize(
    ("summary", "lacking"),
    [
        ("The quay in Orsk was closed.", ["Orsk"]),
        ("The Greater Vellmar Council closed it.", ["Greater Vellmar Council"]),
        ("Germany sent steel, and so did the US.", ["Germany", "US"]),
        ("It closed on Friday.", ["Friday"]),
        ("It closed on September 9.", ["September 9"]),
        ("It closed in September 2019.", ["September 2019"]),
        ("Repairs will cost $1.23 million.", ["$1.23 million"]),
        ("Repairs will cost €1.23 billion.", ["€1.23 billion"]),
        ("Repairs will take 30 years.", ["30 years"]),
        ("Repairs will cost more than $5 million.", ["$5 million"]),
        ("It was shut for almost a week.", ["a week"]),
        ("Repairs will not take 24 months.", ["not take"]),
        ("The Vellmar Port Authority opened the north quay.", ["opened"]),
        ("The authority closed the south quay on Tuesday.", ["south"]),
        ("Repairs are the 21st this year, and costs doubled.", ["21st", "doubled"]),
        ("Six ferries called, and hundreds of yachts.", ["hundreds", "Six"]),
    ],
)
def test_a_fact_that_the_article_lacks_is_named(summary, lacking):
    assert unsupported_facts(summary, ARTICLE) == lacking


@pytest.mark.parametrize(
    "summary",
    [
        "Corrosion closed Vellmar's quay. Meanwhile, engineers wait.",
        "The VPA told the International Maritime Organization.",
        "A Rwandan crane, French steel and U.K. divers were used.",
        "It closed on 4 September 2018, and said so in October.",
        "Repairs will cost $1.2bn and take two years, said the 52-year-old.",
        "Nearly 5,000 ships called in 2017, and thousands will again.",
        "More than 4,000 ships called in 2016/17.",
        "The Vellmar Port Authority shut the north quay on Tuesday.",
        "Repairs will not only cost $1.23 billion but take 24 months.",
        "The north quay is not safe, and it closed on Tuesday.",
        "The rust runs for five miles.",
        "There are two points:\n1. The quay is shut.\n2. It is rusty.",
    ],
)
def test_a_fact_in_other_words_is_supported(summary):
    assert unsupported_facts(summary, ARTICLE) == []


def test_an_article_without_capitals_still_supports_names_and_dates():
    assert unsupported_facts("The IMO heard of Vellmar on October 9.", ARTICLE.lower()) == []


def test_hundreds_of_thousands_is_one_count():
    assert unsupported_facts("Hundreds of thousands came.", "In all, 300,000 people came.") == []


def test_german_nouns_are_not_taken_for_invented_names():
    article = "Der Hafen von Vellmar ist seit dem 4. März zu, und die Stadt zahlt 1,2 Mio. Euro."
    summary = "Die Sperrung kostet seit März Geld und Nerven: 1.200.000 Euro, sagt die NATO."
    assert unsupported_facts(summary, article) == ["NATO"]


def test_unmatched_years_are_those_that_the_article_never_names():
    summary = "Built in 1990, it was busy in 2017, shut in 2018 and paid 2000 people in 2021."
    assert unmatched_years(summary, ARTICLE) == ["1990", "2021"]


@given(st.just(ARTICLE) | st.text(), st.data())
def test_a_verbatim_extract_is_never_flagged(article, data):
    extract = article[data.draw(st.slices(len(article)).map(lambda s: slice(s.start, s.stop)))]
    assert unsupported_facts(extract, article) == []
    assert unmatched_years(extract, article) == []


@given(st.lists(st.sampled_from(ARTICLE.replace("\n", " ").split(", ")), max_size=4))
def test_extracts_put_together_are_never_flagged(extracts):
    assert unsupported_facts(", ".join(extracts), ARTICLE) == []


@given(st.text(), st.text())
def test_whatever_is_flagged_stands_in_the_summary(summary, article):
    assert all(fact in summary for fact in unsupported_facts(summary, article))
