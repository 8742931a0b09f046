"""What is asked of an evidence source, and what it answers."""

from typing import Literal

from crosscheck.record import Record, Share


class SearchRequest(Record):
    query: str
    """Plain keywords, never empty. A source must not read operators in it."""
    claim: str
    """The claim's text, for a source that ranks its own results."""
    language: str = "en"
    depth: Literal["basic", "advanced"] = "basic"
    max_results: int = 3
    any_domain: bool = False
    """Lift the source's restriction to trusted domains."""


class Source(Record):
    """One passage of evidence."""

    source_id: str
    """The same passage has the same id in every search."""
    url: str
    title: str = ""
    text: str
    relevance: Share
