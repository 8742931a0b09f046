"""The article as every stage sees it."""

from crosscheck.record import Record


class Article(Record):
    url: str
    """A normalised web URL if we fetched the text, else `urn:sha256:<hash of the text>`."""
    text: str
    """Paragraphs, one to a line. Every offset in a report counts code points of this text."""
    title: str = ""
    language: str = "en"
    """ISO 639-1."""
