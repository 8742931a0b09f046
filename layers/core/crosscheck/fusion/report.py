"""What a fusion returns: the contract's batch output, and what the auditor works from."""

from typing import Literal, Self

from pydantic import model_validator

from crosscheck.fusion.checklist import Checklist, ItemStatus
from crosscheck.fusion.contract import BatchOutput, FusedOption, Percent, SourceReference
from crosscheck.fusion.pairs import Decision, Relation
from crosscheck.record import Record
from crosscheck.runtime.budget import Usage
from crosscheck.runtime.engines import EngineInfo

Decider = Literal["engine", "auditor"]


class ReviewPair(Record):
    """Two items that stay apart until the auditor accepts the pair."""

    doc1_item_id: str
    doc2_item_id: str
    match_score: Percent
    relation: Relation
    reason: str


class EntrySources(Record):
    """The source items of a row: both if it is a fusion, else one."""

    doc1: SourceReference | None
    doc2: SourceReference | None


class Entry(Record):
    """A question of the merged checklist: a fusion, or an item that stayed apart."""

    id: str
    """The fused id, or `doc1.` or `doc2.` and the item's own."""
    section: str
    sous_section: str
    question: str
    status: ItemStatus | None
    options: tuple[FusedOption, ...]
    notes: str | None
    page: str
    """Such as `doc1: 3, doc2: 1`, or `doc2: 1`. An unknown page is `-`."""
    sources: EntrySources
    decided_by: Decider | None
    """Who decided on the fusion. None for an item that stayed apart."""


class FusionReport(BatchOutput):
    review: tuple[ReviewPair, ...]
    """In the order of doc1, and for each of its items, the best match first."""
    checklist: tuple[Entry, ...]
    """Every item of both checklists, exactly once."""
    doc1: Checklist
    doc2: Checklist
    decisions: tuple[Decision, ...]
    """The auditor's decisions, all of which were honoured."""
    engines: tuple[EngineInfo, ...]
    """The engines that judged pairs."""
    notes: tuple[str, ...]
    """What the reader should know about this run, such as pairs that no engine judged."""
    run_id: str
    usage: Usage

    @model_validator(mode="after")
    def _nothing_is_lost(self) -> Self:
        doc1 = {item.id: item for item in self.doc1.items}
        doc2 = {item.id: item for item in self.doc2.items}
        sources = [entry.sources for entry in self.checklist]
        listed1 = sorted(source.doc1.id for source in sources if source.doc1)
        listed2 = sorted(source.doc2.id for source in sources if source.doc2)
        if (listed1, listed2) != (sorted(doc1), sorted(doc2)):
            raise ValueError("the merged checklist does not have each source item exactly once")
        for result in self.fusion_results:
            if fused := result.fused_item:
                fused.check_against(doc1[fused.sources.doc1.id], doc2[fused.sources.doc2.id])
        return self
