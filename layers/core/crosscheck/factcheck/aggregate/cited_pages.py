"""Whether each link of an article bears out the sentence that it stands in."""

from collections.abc import Iterator, Sequence
from typing import Literal

from crosscheck.factcheck.aggregate.findings import ClaimResult
from crosscheck.factcheck.article.model import Article, Link
from crosscheck.factcheck.sources.model import Gathered, LinkResult

_Finding = tuple[Literal["bears_out", "does_not_bear_out", "dead", "unread", "unchecked"], str]


def link_results(
    article: Article, claims: Sequence[ClaimResult], gathered: Gathered
) -> Iterator[LinkResult]:
    """Nothing for a run that fetched no links."""
    accounts = {file.path: file for file in gathered.files}
    for link in (link for link in article.links if link.url in accounts):
        alone = article.model_copy(update={"links": (link,)})
        citing = [claim for claim in claims if alone.cited(claim.start, claim.end)]
        finding: _Finding
        if (account := accounts[link.url]).status == "skipped":
            finding = "dead" if link.url in gathered.dead else "unread", account.reason or ""
        else:
            finding = _finding(article, link, citing)
        yield LinkResult(
            **link.model_dump(),
            text=article.text[link.start : link.end],
            status=finding[0],
            reason=finding[1],
            claim_ids=tuple(claim.claim_id for claim in citing),
        )


def _finding(article: Article, link: Link, citing: Sequence[ClaimResult]) -> _Finding:
    checked = [claim for claim in citing if claim.verdict not in ("error", "unverifiable")]
    if not checked:
        return "unchecked", "Its sentence was not checked."
    stances = {
        found.stance for claim in checked for found in claim.evidence if found.url == link.url
    }
    if "refute" in stances:
        return "does_not_bear_out", "The page says otherwise."
    if "support" in stances or any(_shares_the_load(article, link, claim) for claim in checked):
        return "bears_out", ""
    return "does_not_bear_out", "The page was not found to say all that the sentence says."


def _shares_the_load(article: Article, link: Link, claim: ClaimResult) -> bool:
    """Whether the sentence's links confirm all of it together, and this one a part."""
    pages = {found.source_id: found.url for found in claim.evidence}
    confirming = {pages.get(detail.source_id or "") for detail in claim.details}
    cited = set(article.cited(claim.start, claim.end))
    return claim.verdict == "supported" and link.url in confirming and confirming <= cited
