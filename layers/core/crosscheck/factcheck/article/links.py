"""Where an article's links stand in its text."""

import re
from collections.abc import Iterable
from contextlib import suppress

from crosscheck.errors import InputError
from crosscheck.factcheck.article.model import Link
from crosscheck.factcheck.article.urls import web_url

_WRITTEN_OUT = re.compile(r"https?://(?:[^\s<>\"“”()]|\([^\s()]*\))+(?<![.,;:!?'’\]])")


def placed_links(text: str, marked: Iterable[tuple[str, str, str]] = ()) -> tuple[Link, ...]:
    """Return the addresses that are written out, and those of `marked`, in the text's order.

    `marked` gives each link's paragraph, words and address, in order. Only web addresses are kept.
    """
    spans = {found.span(): found[0] for found in _WRITTEN_OUT.finditer(text)}
    after = 0
    for paragraph, words, address in marked:
        line = text.find(paragraph[:40], text.rfind("\n", 0, after) + 1)
        whole_words = re.compile(rf"(?<!\w){re.escape(words)}(?!\w)")
        start = max(after, line)
        if words and (found := whole_words.search(text, start)):
            spans[found.span()], after = address, found.end()
    links = []
    for (start, end), address in sorted(spans.items()):
        with suppress(InputError):
            if address.strip().lower().startswith(("http://", "https://")):
                links.append(Link(url=web_url(address), start=start, end=end))
    return tuple(links)
