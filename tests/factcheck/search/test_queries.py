from hypothesis import given
from hypothesis import strategies as st

from crosscheck.factcheck.search.queries import query_variants
from tests.support.verdicts import claim


def test_queries_go_from_tight_with_the_date_to_broad():
    tight, medium, broad = (
        variant.text.split()
        for variant in query_variants(
            claim(
                "Varn Council closed the old stone bridge to heavy lorries on 3 May 2024.",
                entities=("Varn Council",),
                dates=("3 May 2024",),
            )
        )
    )
    assert "2024" in tight
    assert "2024" not in medium
    assert set(broad) < set(medium) < set(tight)
    assert broad == ["Varn", "Council", "closed"]


def test_a_bare_claim_is_searched_with_its_inherited_entities():
    variants = query_variants(claim("Tolls doubled.", context_entities=("Varn",)))
    assert [variant.text for variant in variants] == ["Varn Tolls doubled"] * 3


def test_operators_never_reach_a_query():
    for variant in query_variants(claim('-bridge OR "toll*" intitle:Varn')):
        assert variant.text.replace(" ", "").isalnum()
        assert "OR" not in variant.text


@given(st.text(max_size=300), st.lists(st.text(max_size=100), max_size=3))
def test_a_query_is_never_blank(text, dates):
    variants = query_variants(claim(text, dates=tuple(dates)))
    assert len(variants) in (0, 3)
    assert all(variant.text.strip() for variant in variants)
