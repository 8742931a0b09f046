"""The claims of an article, and the repair of what they left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from crosscheck.adapters.providers.blocks import block, rows, verbatim
from crosscheck.adapters.providers.job import ParsedReply, middle, tokens
from crosscheck.adapters.providers.replies import outermost_object, validated
from crosscheck.adapters.providers.tasks import Task
from crosscheck.errors import EngineError
from crosscheck.factcheck.coverage.model import Anchor, ClaimDraft, Extraction, Skip
from crosscheck.record import Record

# Enough on each side of an anchor to tell which "40" is meant.
CONTEXT_CHARS = 24
# A claim repeats its sentence twice, and its other fields are as long again.
REPLY_PER_ARTICLE_TOKEN = 3
TOKENS_PER_CLAIM = 200


class _Claim(Record):
    """The passage comes first, so that a model copies before it rewords."""

    passage: str
    text: str
    anchor_ids: tuple[str, ...]
    entities: tuple[str, ...]
    search_terms: tuple[str, ...]
    checkable: bool


class _ClaimsReply(Record):
    claims: tuple[_Claim, ...]
    skips: tuple[Skip, ...] = ()


@dataclass(frozen=True)
class ClaimsJob:
    task: Task
    title: str
    text: str
    anchors: Sequence[Anchor]
    known: Sequence[ClaimDraft] = ()
    """In a repair, the claims that stand already."""
    offset: int = 0
    """Where `text` starts in the article."""
    reply = _ClaimsReply

    def data(self) -> str:
        headline = block("HEADLINE", self.title) if self.title else ""
        data = headline + block("ARTICLE", self.text)
        if self.task is Task.GAPFILL:
            data += rows("CLAIMS", (c.text for c in self.known if c.passage in self.text))
        return data + rows("ANCHORS", map(self._shown, self.anchors))

    def expected_tokens(self) -> int:
        every_sentence = REPLY_PER_ARTICLE_TOKEN * tokens(self.text) + TOKENS_PER_CLAIM
        if self.task is Task.GAPFILL:
            return min(every_sentence, TOKENS_PER_CLAIM * (len(self.anchors) + 1))
        return every_sentence

    def read(self, reply: str) -> ParsedReply[Extraction]:
        """An invented id or passage is dropped. A gap that this leaves is the stage's to repair."""
        found = validated(_ClaimsReply, outermost_object(reply))
        ids = {anchor.anchor_id for anchor in self.anchors}
        claims = []
        for claim in found.claims:
            if passage := verbatim(claim.passage, self.text):
                cited = tuple(name for name in claim.anchor_ids if name in ids)
                claims.append(ClaimDraft(**dict(claim) | {"passage": passage, "anchor_ids": cited}))
        if 2 * len(claims) < len(found.claims):
            raise EngineError("Most passages are not copied exactly from the article.", "schema")
        skips = tuple(skip for skip in found.skips if skip.anchor_id in ids)
        return ParsedReply(Extraction(claims=tuple(claims), skips=skips))

    def halves(self) -> Sequence["ClaimsJob"]:
        spans = [(anchor.start - self.offset, anchor.end - self.offset) for anchor in self.anchors]
        if (cut := middle(self.text, spans)) is None:
            return ()
        halves = self._part(0, cut), self._part(cut, len(self.text))
        return [half for half in halves if half.anchors or self.task is Task.CLAIMS]

    def _part(self, start: int, end: int) -> "ClaimsJob":
        inside = [anchor for anchor in self.anchors if start <= anchor.start - self.offset < end]
        return replace(self, text=self.text[start:end], anchors=inside, offset=self.offset + start)

    def _shown(self, anchor: Anchor) -> dict[str, str]:
        start, end = anchor.start - self.offset, anchor.end - self.offset
        return {
            "anchor_id": anchor.anchor_id,
            "before": self.text[max(start - CONTEXT_CHARS, 0) : start],
            "text": self.text[start:end],
            "after": self.text[end : end + CONTEXT_CHARS],
        }


def joined_claims(parts: Sequence[Extraction]) -> Extraction:
    return Extraction(
        claims=tuple(claim for part in parts for claim in part.claims),
        skips=tuple(skip for part in parts for skip in part.skips),
    )
