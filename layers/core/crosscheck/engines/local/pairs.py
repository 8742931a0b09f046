"""Judging pairs of checklist items with no language model."""

from collections.abc import Sequence

from crosscheck.fusion.pairs import Judgement, Pair


def judge_pairs(pairs: Sequence[Pair]) -> list[Judgement]:
    return [_judge(pair) for pair in pairs]


def _judge(pair: Pair) -> Judgement:
    strength = pair.match_score + (pair.lead or 0)
    reason = f"The items score {pair.match_score:.0f} of 100 for meaning and words."
    if strength >= 95:
        return Judgement(relation="equal", confidence=min(strength - 10, 100), reason=reason)
    relation = "intersects" if strength >= 45 else "unrelated"
    return Judgement(relation=relation, confidence=70, reason=reason)
