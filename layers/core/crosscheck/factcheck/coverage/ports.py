"""What the coverage stage asks of an engine."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.coverage.model import Anchor, ClaimDraft, Extraction
from crosscheck.runtime.engines import Answer
from crosscheck.runtime.services import Services


class ClaimExtractor(Protocol):
    def extract_claims(self, article: Article, anchors: Sequence[Anchor]) -> Answer[Extraction]:
        """List the claims, and cite or skip every anchor."""

    def fill_gaps(
        self, article: Article, missing: Sequence[Anchor], claims: Sequence[ClaimDraft]
    ) -> Answer[Extraction]:
        """Add claims or skips for the anchors that `claims` left out."""


@dataclass(frozen=True)
class CoverageServices(Services):
    extractor: ClaimExtractor
