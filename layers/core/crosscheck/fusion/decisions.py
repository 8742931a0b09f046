"""The auditor's decisions, checked against the checklists and against each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from crosscheck.errors import InputError
from crosscheck.fusion.checklist import Checklist
from crosscheck.fusion.pairs import Decision
from crosscheck.record import Record

# A file made for other checklists has a problem in every row. A few show the cause.
PROBLEMS_NAMED = 10


class Decisions(Record):
    decisions: tuple[Decision, ...]


def checked_decisions(doc1: Checklist, doc2: Checklist, given: Sequence[Decision]) -> Decisions:
    """A decision that is repeated word for word counts once."""
    unseen = {"doc1_text": None, "doc2_text": None}
    decisions = tuple(dict.fromkeys(made.model_copy(update=unseen) for made in given))
    problems = [
        *_unknown_ids(doc1, [decision.doc1_item_id for decision in decisions], "doc1"),
        *_unknown_ids(doc2, [decision.doc2_item_id for decision in decisions], "doc2"),
        *_changed(doc1, [(made.doc1_item_id, made.doc1_text) for made in given], "doc1"),
        *_changed(doc2, [(made.doc2_item_id, made.doc2_text) for made in given], "doc2"),
        *_conflicts(decisions),
    ]
    if problems:
        unnamed = len(problems) - PROBLEMS_NAMED
        rest = f"; and {unnamed:,} more" if unnamed > 0 else ""
        named = "; ".join(problems[:PROBLEMS_NAMED])
        raise InputError(f"The decisions cannot be honoured: {named}{rest}.")
    return Decisions(decisions=decisions)


def revised(earlier: Sequence[Decision], later: Sequence[Decision]) -> list[Decision]:
    """An earlier decision stands, unless a later one is on its pair or fuses one of its items."""
    decided = {decision.ids for decision in later}
    fused1 = {decision.doc1_item_id for decision in later if decision.fuses}
    fused2 = {decision.doc2_item_id for decision in later if decision.fuses}

    def stands(decision: Decision) -> bool:
        taken = decision.doc1_item_id in fused1 or decision.doc2_item_id in fused2
        return decision.ids not in decided and not (decision.fuses and taken)

    return [*filter(stands, earlier), *later]


def _unknown_ids(checklist: Checklist, ids: Sequence[str], side: str) -> Iterator[str]:
    for unknown in sorted(set(ids) - {item.id for item in checklist.items}):
        yield f"{side} ({checklist.name}) has no item {unknown!r}"


def _changed(
    checklist: Checklist, seen: Sequence[tuple[str, str | None]], side: str
) -> Iterator[str]:
    questions = {item.id: item.question for item in checklist.items}
    for item_id, text in dict.fromkeys(seen):
        if text and item_id in questions and not f"{text}\n".startswith(f"{questions[item_id]}\n"):
            yield f"{side} item {item_id!r} is no longer the question that was decided"


def _conflicts(decisions: Sequence[Decision]) -> Iterator[str]:
    seen = set()
    partners: dict[str, set[str]] = defaultdict(set)
    for decision in decisions:
        id1, id2 = decision.ids
        if decision.ids in seen:
            yield f"{id1!r} and {id2!r} are decided in two ways"
        seen.add(decision.ids)
        if decision.decision == "reword" and not (decision.question or "").strip():
            yield f"{id1!r} and {id2!r} are reworded with no question"
        if decision.fuses:
            partners[f"doc1 item {id1!r}"].add(id2)
            partners[f"doc2 item {id2!r}"].add(id1)
    for item, others in partners.items():
        if len(others) > 1:
            yield f"{item} is fused with both {' and '.join(map(repr, sorted(others)))}"
