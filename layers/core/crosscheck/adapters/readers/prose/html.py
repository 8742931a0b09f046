"""HTML as paragraphs and rows of tables."""

import re
from collections.abc import Iterator
from typing import Any

from crosscheck.adapters.readers.prose.blocks import Block, one_line, raised
from crosscheck.adapters.readers.prose.tables import MAX_TABLE_COLUMNS, check_size, table_blocks
from crosscheck.errors import LimitError

# A heavy news page has 5,000, and the longest encyclopedia pages ten times that.
MAX_ELEMENTS = 100_000
# A table with a longer cell and no headings lays the page out, and holds no data.
CELL_CHARS = 300

_BREAKS = re.compile(
    "p|div|br|hr|li|d[dt]|h[1-6]|t[dhr]|pre|blockquote|section|article|figcaption|header|footer"
)
_UNSEEN = ("head", "script", "style", "template")


def parse_html(source: str) -> Any:
    """The tree of a page, without struck words, and with no superscript fused to a number."""
    from lxml import etree, html

    if source.count("<") > 4 * MAX_ELEMENTS:
        raise _too_many_elements()
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    tree = etree.fromstring(source.encode(errors="replace"), parser)
    tree = html.Element("html") if tree is None else tree
    if tree.xpath("count(//*)") > MAX_ELEMENTS:
        raise _too_many_elements()
    etree.strip_elements(tree, "del", "s", "strike", with_tail=False)
    for mark in tree.xpath("//sup[not(ancestor::sup)]"):
        before = "".join(mark.xpath("preceding::text()[1]"))
        is_note = mark.xpath("descendant::a | parent::a[starts-with(@href, '#')]")
        words = "" if is_note else raised(before, printable(mark.text_content()))
        del mark[:]
        mark.text = words
        mark.drop_tag()
    return tree


def all_text(tree: Any) -> list[Block]:
    """Every paragraph that a reader would see."""
    from lxml import etree

    blocks: list[Block] = []
    links: list[tuple[str, str]] = []
    words = ""
    walk = etree.iterwalk(tree, events=("start", "end"))
    for event, element in walk:
        rows = list(table_rows(element)) if event == "start" and element.tag == "table" else []
        if rows or _BREAKS.fullmatch(element.tag) or element is tree:
            blocks += [Block(one_line(words), links=tuple(links)), *rows]
            words, links = "", []
        if event == "end":
            words += element.tail or ""
        elif rows or element.tag in _UNSEEN:
            walk.skip_subtree()
        else:
            words += element.text or ""
            links += links_in(element) if element.tag == "a" else ()
    return [block for block in blocks if block.text]


def links_in(element: Any) -> tuple[tuple[str, str], ...]:
    return tuple((one_line(a.text_content()), a.get("href", "")) for a in element.iter("a"))


def table_rows(table: Any) -> Iterator[Block]:
    """Nothing for a table that only lays the page out."""
    if table.xpath(".//table") or not table.xpath(".//tr[count(td | th) > 1]"):
        return
    rows: list[list[str]] = []
    hanging: dict[tuple[int, int], str] = {}
    for number, row in enumerate(lines := table.xpath(".//tr")):
        cells: list[str] = []
        for cell in (*row.xpath("td | th"), None):
            while (number, len(cells)) in hanging:
                cells.append(hanging.pop((number, len(cells))))
            if cell is not None:
                text = " ".join(block.text for block in all_text(cell))
                for below in range(number + 1, min(number + _span(cell, "rowspan"), len(lines))):
                    hanging[below, len(cells)] = text
                cells += [text] * _span(cell, "colspan")
            check_size("The page", number, len(cells))
        rows.append(cells)
    if table.xpath(".//th") or all(len(cell) <= CELL_CHARS for row in rows for cell in row):
        titles = table.xpath("caption") or table.xpath("preceding-sibling::*[self::h2|self::h3][1]")
        yield from table_blocks(rows, one_line(titles[0].text_content()) if titles else "")


def printable(text: str) -> str:
    """lxml parses control characters, but refuses to be given them."""
    return re.sub("[\x00-\x1f\ufffe\uffff]", " ", text)


def _span(cell: Any, attribute: str) -> int:
    found = re.match(r"[0-9]{1,4}", cell.get(attribute, ""))
    return min(max(int(found[0]), 1), MAX_TABLE_COLUMNS // 5) if found else 1


def _too_many_elements() -> LimitError:
    return LimitError(f"The page has more than {MAX_ELEMENTS:,} elements, the limit.")
