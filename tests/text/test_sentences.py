"""Where made-up sentences end."""

import pytest

from crosscheck.text.sentences import sentences


@pytest.mark.parametrize(
    "parts",
    [
        ["The depot reopens at 8 a.m. Jan. 12 with a smaller staff.", "It shuts at 5 p.m."],
        ["It shuts at 5 p.m.", "The staff go home."],
        ["He wrote Mind the Money!: How to Get Out of Debt.", "It sold well."],
        ["She saw Hello Harbour! Here We Go Again on Monday.", "It ran late."],
        ["He starred in Who Stole the Ferry? in 1990."],
        ["The mayor wrote Who Pays? A History of Fares.", "It sold well."],
        ["Did she meet Ada Vell?", "Mayor Tom Orr thinks so."],
        ["The letter went to Ms. Vell and then-Rep. Tom Orr, D-N.C., in Ft. Eskby."],
        ["The post-Sept. 11 law stands."],
        ["“Stop lying!” Mr. Orr wrote.", "He left."],
        ['"It works," she said.', '"I recommend it to every member."'],
    ],
)
def test_a_sentence_ends_only_at_its_end(parts):
    assert [span.text for span in sentences(" ".join(parts))] == parts
