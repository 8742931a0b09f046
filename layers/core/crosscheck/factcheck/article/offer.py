"""The sources that come with an article."""

from pydantic import ConfigDict

from crosscheck.record import Record


class SentFile(Record):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    data: bytes


class Offer(Record):
    """The sources that were asked for with one run."""

    files: int = 0
    """How many were sent. Each is stored as `sent-N`."""
    links: bool = False
    """Fetch the pages that the article links to."""
