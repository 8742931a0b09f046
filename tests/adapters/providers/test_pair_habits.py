import json

import pytest

from crosscheck.adapters.providers.fusion.pairs import PairsJob
from tests.support.made_up import PAIRS


@pytest.mark.parametrize(
    ("habit", "confidence"),
    [
        ({"relation": "EQUAL"}, 95),
        ({"confidence": 0.95}, 95),
        ({"confidence": "0.95"}, 95),
        ({"confidence": "95%"}, 95),
        ({"confidence": 1.0}, 100),
        ({"confidence": 1}, 1),
        ({"thoughts": "They look alike."}, 95),
    ],
)
def test_a_harmless_habit_leaves_the_judgement_as_it_was_meant(habit, confidence):
    entry = {"pair_id": "p1", "reason": "The same.", "relation": "equal", "confidence": 95}
    [judged] = PairsJob(PAIRS[:1]).read(json.dumps({"judgements": [entry | habit]})).value
    assert (judged.relation, judged.confidence) == ("equal", confidence)
