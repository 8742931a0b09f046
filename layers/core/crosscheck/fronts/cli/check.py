import json
from pathlib import Path

import click

from crosscheck.fronts.cli import options


@click.command("check")
@options.sources
@options.evidence
@options.search
@options.engine
@options.as_json
@click.option("--html", type=options.OUTPUT, help="Write the report as one web page.")
@click.option(
    "--claim-review", type=options.OUTPUT, help="Write the verdicts as schema.org ClaimReview."
)
@options.trace
def command(
    sources: tuple[str, ...],
    evidence: Path | None,
    search: str | None,
    engine: str | None,
    as_json: bool,
    html: Path | None,
    claim_review: Path | None,
    trace: Path | None,
) -> None:
    """Summarise an article and check each of its claims.

    SOURCE is a URL, an HTML, text or Markdown file, or - for standard input. With several
    sources, --html page.html writes page-1.html, page-2.html and so on.
    """
    from crosscheck.fronts.cli.console import print_json, showing_progress
    from crosscheck.fronts.cli.display import show_report, show_title
    from crosscheck.fronts.cli.sources import for_each_source, status_of
    from crosscheck.fronts.python.check import check

    pages = _pages(html, sources) if html else {}
    options.refuse_clashes([*pages.values(), claim_review, trace], [*sources, evidence])
    to_trace_file = options.trace_file(trace)
    reviews: list[object] = []

    def work(source: str) -> int:
        lines: list[str] = []

        def keep(line: str) -> None:
            lines.append(line)
            to_trace_file(line)

        with showing_progress() as show:
            report = check(
                source, evidence=evidence, search=search, engine=engine, trace=keep, progress=show
            )
        if as_json:
            print_json(report)
        elif report.analysis:
            show_title((report.article and report.article.title) or source)
            show_report(report)
        if html:
            from crosscheck.adapters.writers.html.render import render_report

            options.write_file(pages[source], render_report(report, lines))
        if claim_review:
            from crosscheck.adapters.writers.claim_review import claim_reviews

            reviews.extend(claim_reviews(report))
            options.write_file(claim_review, json.dumps(reviews, indent=2))
        return status_of(report, as_json)

    for_each_source(sources, as_json, work)


def _pages(html: Path, sources: tuple[str, ...]) -> dict[str, Path]:
    if len(sources) == 1:
        return {sources[0]: html}
    return {source: html.with_stem(f"{html.stem}-{n}") for n, source in enumerate(sources, 1)}
