"""The article URLs in an RSS or Atom feed, or in a plain list."""

import io
import re
from pathlib import Path

import feedparser

from crosscheck.adapters.readers.fetch import MAX_BODY_BYTES, Fetcher
from crosscheck.adapters.readers.files import decode, read_bytes
from crosscheck.errors import InputError

_LISTED_URL = re.compile(r"""(?:https?://|\bwww\.)[^\s"<>]+""", re.IGNORECASE)


def fetch_feed(url: str) -> list[str]:
    return parse_feed(Fetcher().download(url).body, url)


def read_feed(path: Path) -> list[str]:
    return parse_feed(read_bytes(path, MAX_BODY_BYTES))


def parse_feed(data: bytes, base_url: str = "") -> list[str]:
    text = decode(data, "The feed").strip()
    if not text.startswith("<"):
        lines = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
        if urls := [found[0] for line in lines if (found := _LISTED_URL.search(line))]:
            return urls
        raise InputError("The list holds no web addresses.")
    # Given a stream, feedparser opens nothing itself.
    feed = feedparser.parse(
        io.BytesIO(data), response_headers={"content-location": base_url}, sanitize_html=False
    )
    if not feed.get("version"):
        raise InputError("This is not an RSS or Atom feed, or a list of web addresses.")
    return [entry.link for entry in feed.entries if entry.get("link")]
