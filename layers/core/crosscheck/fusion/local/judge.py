"""Judging pairs of checklist items with no language model.

The best sign of one requirement is a pair that stands well clear of each item's next best match.
Short items are also read word by word, because there one word changes the requirement and hardly
moves the score.
"""

import math
import re
from collections.abc import Sequence

from crosscheck.fusion.item_text import completion, plain, statement
from crosscheck.fusion.local.word_overlap import Side, describe, quoted
from crosscheck.fusion.pairs import Judgement, Pair, Relation, Standing
from crosscheck.fusion.tiers import CLEAR_CONFIDENCE
from crosscheck.fusion.wording import gist
from crosscheck.text.words import stems

# These are calibrated on public crosswalks, as docs/fusion.md describes. A pair's strength is its
# log odds in the assignment, plus this much for each point of lead over its rivals.
LEAD_WEIGHT = 0.25
# A rival counts as at least this, so that a short or mixed list makes no pair look outstanding.
LEAST_RIVAL_TO_FUSE, LEAST_RIVAL_TO_REVIEW = 40, 25
# The strength at which 96 fusions in 100 are right. Shared words raise it within one language.
CLEAR, CLEAR_ACROSS_LANGUAGES = 4.3, 1.8
# The log odds of being one requirement that a unit of strength is worth.
STEEPNESS = 0.6
# The strength that leaves the auditor a little under one pair per item.
WORTH_REVIEW = -3.3
# With no standing to go by, the score alone must reach this.
WORTH_REVIEW_SCORE = 25

# In content words. Up to these lengths, a word or two are a large part of a requirement.
SHORT, FAIRLY_SHORT = 6, 8

_AND = re.compile(r" (?:and|et|und|y) ")


def judge_pairs(pairs: Sequence[Pair]) -> list[Judgement]:
    """No wording is proposed: code joins the two questions, and so loses nothing of either."""
    return [_judge(pair) for pair in pairs]


def _judge(pair: Pair) -> Judgement:
    if plain(statement(pair.doc1)) == plain(statement(pair.doc2)):
        return Judgement(relation="equal", confidence=100, reason="Both ask it in the same words.")
    one, other = Side.of(pair.doc1), Side.of(pair.doc2)
    chance = _chance(pair, one.language == other.language)
    if chance < CLEAR_CONFIDENCE and _same_check_of_one_thing(pair, one, other):
        chance = CLEAR_CONFIDENCE
    if chance < 50 and not _is_worth_review(pair):
        reason = f"Too little in common. {_plainly(one, other)}"
        return Judgement(relation="unrelated", confidence=min(100 - chance, 99), reason=reason)
    reason = describe(one, other)
    if chance < 50:
        confidence = min(100 - chance, CLEAR_CONFIDENCE)
        return Judgement(relation=_overlap(one, other), confidence=confidence, reason=reason)
    if doubt := _doubt(pair, one, other):
        return Judgement(relation=_overlap(one, other), confidence=60, reason=f"{doubt} {reason}")
    return Judgement(relation="equal", confidence=min(chance, 99), reason=reason)


def _chance(pair: Pair, one_language: bool) -> int:
    """That the items are one requirement, in percent."""
    if pair.standing is None:
        return 0
    strength = _strength(pair.match_score, pair.standing, LEAST_RIVAL_TO_FUSE)
    margin = strength - (CLEAR if one_language else CLEAR_ACROSS_LANGUAGES)
    odds = CLEAR_CONFIDENCE / (100 - CLEAR_CONFIDENCE) * math.exp(STEEPNESS * margin)
    return math.floor(100 * odds / (1 + odds))


def _is_worth_review(pair: Pair) -> bool:
    if pair.standing is None:
        return pair.match_score >= WORTH_REVIEW_SCORE
    return _strength(pair.match_score, pair.standing, LEAST_RIVAL_TO_REVIEW) >= WORTH_REVIEW


def _strength(score: float, standing: Standing, least_rival: float) -> float:
    rivals = max(standing.doc1_rival, least_rival) + max(standing.doc2_rival, least_rival)
    return standing.log_odds + LEAD_WEIGHT * (score - rivals / 2)


def _same_check_of_one_thing(pair: Pair, one: Side, other: Side) -> bool:
    """A terse item and a wordy one score low, even if both only ask whether the HACCP plan is up
    to date. Here one names a thing by its code and no more, and both tick the same answer."""
    standing = pair.standing
    if standing is None or pair.match_score <= max(standing.doc1_rival, standing.doc2_rival):
        return False
    checks = _checks(pair, one, other)
    subjects = one.words.keys() - checks[0], other.words.keys() - checks[1]
    terse, wordy = sorted(subjects, key=len)
    return bool(checks[0] & checks[1] and terse & one.codes() & other.codes()) and terse <= wordy


def _checks(pair: Pair, one: Side, other: Side) -> tuple[set[str], set[str]]:
    """The stems of each item's first option, which says what is checked."""
    return (
        set(stems(completion(pair.doc1), one.language)),
        set(stems(completion(pair.doc2), other.language)),
    )


def _doubt(pair: Pair, one: Side, other: Side) -> str | None:
    """What the score cannot see."""
    unshared = one.unshared(other), other.unshared(one)
    unmatched = one.unmatched(other), other.unmatched(one)
    shorter, longer = sorted((list(one.words), list(other.words)), key=len)
    swapped = one.language == other.language and len(unshared[0]) == len(unshared[1]) == 1
    if swapped and len(longer) <= FAIRLY_SHORT:
        return f"One has {quoted(unshared[0])} where the other has {quoted(unshared[1])}."
    few = sum(map(len, unshared)) <= (4 if len(longer) <= FAIRLY_SHORT else 3)
    if all(unmatched) and (len(longer) <= SHORT or few):
        return "Each has a word with no counterpart in the other."
    added = 0 if all(unmatched) else max(map(len, unmatched))
    continues = len(shorter) <= SHORT and longer[: len(shorter)] == shorter
    much = continues or (len(longer) <= FAIRLY_SHORT and 2 * added >= len(longer))
    joins = bool(_AND.search(pair.doc1.question)) != bool(_AND.search(pair.doc2.question))
    if (added >= 2 and much) or (added and joins and len(longer) <= SHORT):
        return "One item asks for more than the other."
    if _exchanges_roles(pair, one):
        return "The same words stand in other roles."
    return None


def _exchanges_roles(pair: Pair, one: Side) -> bool:
    """The same words, in an order that moving one phrase does not explain. "The buyer informs
    the seller". Two neighbours that change places count too: "milk chocolate"."""
    first, second = (gist(statement(item), one.language) for item in (pair.doc1, pair.doc2))
    if first == second or sorted(first) != sorted(second):
        return False
    moved = [at for at, word in enumerate(first) if word != second[at]]
    here, there = (" ".join(side[moved[0] : moved[-1] + 1]) for side in (first, second))
    return len(moved) == 2 or f" {here} " not in f" {there} {there} "


def _overlap(one: Side, other: Side) -> Relation:
    """An item is a subset if the other has nearly all of its words, and clearly more."""
    own1, own2 = len(one.unmatched(other)), len(other.unmatched(one))
    if 4 * own1 <= len(one.words) and own2 >= 2 * own1 + 2:
        return "subset"
    if 4 * own2 <= len(other.words) and own1 >= 2 * own2 + 2:
        return "superset"
    return "intersects"


def _plainly(one: Side, other: Side) -> str:
    """Most pairs are unrelated, so their reason is found with no model."""
    own = quoted(one.unshared(other)), quoted(other.unshared(one))
    return " ".join(f"Only doc{n} has {words}." for n, words in enumerate(own, 1) if words)
