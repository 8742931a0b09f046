"""The article in a web page, without the page around it."""

import warnings
from dataclasses import dataclass

from crosscheck.errors import LimitError

# A heavy news page has 5,000, and the longest encyclopedia pages ten times that.
MAX_ELEMENTS = 100_000

# trafilatura probes for SOCKS support on import. It fetches nothing for us.
warnings.filterwarnings("ignore", module="urllib3.contrib.socks")


@dataclass(frozen=True)
class Page:
    title: str
    text: str
    """Empty if the page has no main text."""


def extract_page(data: bytes | str) -> Page:
    import trafilatura

    tree = trafilatura.load_html(data)
    if tree is None:
        return Page("", "")
    if tree.xpath("count(//*)") > MAX_ELEMENTS:
        raise LimitError(f"The page has more than {MAX_ELEMENTS:,} elements, the limit.")
    titles = tree.xpath("//meta[@property='og:title']/@content") or tree.xpath("//title/text()")
    text = trafilatura.extract(tree, fast=True, include_comments=False)
    return Page(" ".join(titles[0].split()) if titles else "", text or "")
