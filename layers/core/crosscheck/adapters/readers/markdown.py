"""The prose of a Markdown file."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from crosscheck.adapters.readers.html import Page
from crosscheck.errors import LimitError
from crosscheck.factcheck.article.text import clean

# A long book. Parsing takes seconds for each million.
MAX_MARKDOWN_CHARS = 2_000_000

_FRONT_MATTER = re.compile(r"\A---\r?\n\w+:.*?\n---\r?\n", re.DOTALL)
_MARKUP = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)|<[^<>]*>", re.DOTALL | re.IGNORECASE
)


def markdown_text(source: str) -> Page:
    """A heading on the first line is the title, and is left out of the text."""
    if len(source) > MAX_MARKDOWN_CHARS:
        raise LimitError(f"The Markdown is past the limit of {MAX_MARKDOWN_CHARS:,} characters.")
    tokens = MarkdownIt().enable("table").parse(_FRONT_MATTER.sub("", clean(source)))
    blocks = [text for token in tokens if (text := " ".join(_words(token).split()))]
    has_title = len(blocks) > 1 and tokens[0].type == "heading_open"
    return Page(blocks.pop(0) if has_title else "", "\n".join(blocks))


def _words(token: Token) -> str:
    match token.type:
        case "inline":
            return "".join(map(_words, token.children or ()))
        case "softbreak" | "hardbreak":
            return " "
        case "html_block" | "html_inline":
            return _MARKUP.sub(" ", token.content)
        case "image":
            return ""
    return token.content
