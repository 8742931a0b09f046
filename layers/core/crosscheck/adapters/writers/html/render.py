"""Renders the templates. Every value is escaped, and only http(s) addresses become links."""

import base64
import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable
from datetime import UTC, datetime
from functools import cache
from importlib.resources import files
from textwrap import shorten
from typing import Any
from urllib.parse import unquote, urlsplit

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from crosscheck.adapters.writers.html.marks import mark_article
from crosscheck.factcheck.aggregate.report import Report

# Two lines of a heading.
HEADLINE_CHARS = 90


def render_report(report: Report, trace_lines: Iterable[str] = ()) -> str:
    """One page that needs no other file, and runs no script."""
    return standalone_page("report.html", _headline(report), report=report, trace_lines=trace_lines)


def stylesheet() -> str:
    """Return report.css, and after it the other stylesheets among the templates."""
    sheets = [f for f in files(__package__).joinpath("templates").iterdir() if ".css" in f.name]
    sheets.sort(key=lambda sheet: (sheet.name != "report.css", sheet.name))
    return "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def standalone_page(body: str, title: str, **values: object) -> str:
    style = stylesheet()
    digest = base64.b64encode(hashlib.sha256(style.encode()).digest()).decode()
    return (
        template_environment()
        .get_template("standalone.html")
        .render(body=body, title=title, style=style, digest=digest, **values)
    )


def _headline(report: Report) -> str:
    """Pasted text has no title, but it often starts with one."""
    if report.article is None:
        return "Report"
    first_line = report.article.text.partition("\n")[0].lstrip("# ")
    return report.article.title or shorten(first_line, HEADLINE_CHARS, placeholder=" …")


def _steps_by_claim(lines: Iterable[str]) -> dict[str | None, list[Any]]:
    """Events of the run as a whole are under None."""
    steps = defaultdict(list)
    for step in map(json.loads, lines):
        steps[step["fields"].get("claim_id")].append(step)
    return steps


def _grouped(records: Iterable[Any], field: str) -> dict[Any, list[Any]]:
    """Unlike Jinja's `groupby`, this keeps the order of first appearance."""
    groups = defaultdict(list)
    for record in records:
        groups[getattr(record, field)].append(record)
    return groups


def _place(url: str) -> str:
    """A site's host or a file's name: a title alone does not say whom a reader is trusting."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    return (
        unquote(parts.path.rpartition("/")[2]) if parts.scheme == "file" else parts.hostname or url
    )


def _moment(milliseconds: int) -> str:
    return f"{datetime.fromtimestamp(milliseconds / 1000, UTC):%d %b %Y, %H:%M} UTC".lstrip("0")


def _counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


@cache
def template_environment(*packages: str) -> Environment:
    """Load the reports' templates, and those in the `templates` folder of each package."""
    environment = Environment(
        loader=ChoiceLoader([PackageLoader(package) for package in (__package__, *packages)]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(
        headline=_headline, mark_article=mark_article, steps_by_claim=_steps_by_claim
    )
    environment.filters.update(
        grouped=_grouped,
        place=_place,
        moment=_moment,
        counted=_counted,
        words=lambda code: code.replace("_", " "),
    )
    environment.tests["web_address"] = lambda url: url.lower().startswith(("http://", "https://"))
    return environment
