"""The entries of the merged checklist. Everything here is copied from the sources by code."""

import hashlib
import json
import re

from crosscheck.fusion.checklist import Item
from crosscheck.fusion.contract import FusedItem, SourceReference, Sources, strictest
from crosscheck.fusion.options import merge_options
from crosscheck.fusion.report import Decider, Entry, EntrySources
from crosscheck.fusion.wording import joined
from crosscheck.text.words import fold

# Enough to recognise the item by its id.
SLUG_CHARS = 40


def fuse_items(doc1: Item, doc2: Item, question: str) -> FusedItem:
    notes = [
        f"{side}: {item.notes}" for side, item in (("Doc1", doc1), ("Doc2", doc2)) if item.notes
    ]
    return FusedItem(
        id=_fused_id(doc1, doc2),
        section=joined(doc1.section, doc2.section),
        sous_section=joined(doc1.sous_section, doc2.sous_section),
        question=question,
        status=strictest(doc1.status, doc2.status),
        options=merge_options(doc1.options, doc2.options),
        notes=doc1.notes if doc1.notes == doc2.notes else " | ".join(notes) or None,
        page=f"doc1: {_page(doc1)}, doc2: {_page(doc2)}",
        sources=Sources(doc1=SourceReference.of(doc1), doc2=SourceReference.of(doc2)),
    )


def fused_entry(fused: FusedItem, decided_by: Decider) -> Entry:
    return Entry(**fused.model_dump(), decided_by=decided_by)


def lone_entry(item: Item, side: str) -> Entry:
    """An item of `doc1` or `doc2` that stays apart, unchanged."""
    options = (item.options, ()) if side == "doc1" else ((), item.options)
    return Entry(
        **item.model_dump(exclude={"id", "options", "page"}),
        id=f"{side}.{item.id}",
        options=merge_options(*options),
        page=f"{side}: {_page(item)}",
        sources=EntrySources(**{"doc1": None, "doc2": None, side: SourceReference.of(item)}),
        decided_by=None,
    )


def _fused_id(doc1: Item, doc2: Item) -> str:
    """It depends on the two items alone, so no other fusion and no rewording changes it."""
    digest = hashlib.sha256(json.dumps([doc1.id, doc2.id]).encode()).hexdigest()[:10]
    section = _slug(doc1.section or doc2.section) or "general"
    return f"fusion.{section}.{_slug(doc1.question) or 'item'}-{digest}"


def _slug(text: str) -> str:
    return "_".join(re.findall("[a-z0-9]+", fold(text)))[:SLUG_CHARS].rstrip("_")


def _page(item: Item) -> str:
    return "-" if item.page is None else str(item.page)
