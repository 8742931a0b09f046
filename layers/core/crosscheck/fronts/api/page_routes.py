"""The web page. Its shell and assets hold no data and need no key; its views need one."""

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis, Filing
from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.fronts.api.answers import HTML, Answer, answer
from crosscheck.fronts.api.article_routes import required_analysis
from crosscheck.fronts.api.backend import MAX_BODY_BYTES, Backend
from crosscheck.fronts.api.downloads import FORMATS
from crosscheck.fronts.api.listing import listing
from crosscheck.fronts.api.parameters import Cursor, Name
from crosscheck.fusion.report import FusionReport
from crosscheck.record import Record
from crosscheck.runtime.ledger import RUNS, run_state
from crosscheck.runtime.model import Run, RunKind
from crosscheck.runtime.trace_writer import stored_trace

_REPORTS: dict[RunKind, type[Record]] = {
    "analysis": Filing,
    "check": Report,
    "verify": Report,
    "fusion": FusionReport,
}


def add_page_routes(app: APIGatewayRestResolver, backend: Backend) -> None:
    store = backend.store

    @app.get("/", include_in_schema=False)
    def shell() -> Answer:
        # Only this path has the stage in it, and a visitor may leave off the last slash.
        base = f"/{app.current_event.request_context.path.strip('/')}".rstrip("/")
        return page(backend, "shell.html", base=base, max_body_bytes=MAX_BODY_BYTES)

    @app.get("/assets/<name>", include_in_schema=False)
    def get_asset(name: Name) -> Answer:
        from crosscheck.fronts.page.views import asset

        text, media_type = asset(name)
        cached = {"Cache-Control": "max-age=300"}
        return answer(text, f"{media_type}; charset=utf-8", headers=cached)

    @app.get("/views/run/<run_id>", include_in_schema=False)
    def run_view(run_id: Name) -> Answer:
        run = run_state(store, run_id)
        report = run.report and _REPORTS[run.kind].model_validate(run.report)
        trace = stored_trace(store, run_id) if report else ()
        formats = FORMATS[run.kind]
        return page(backend, "run.html", run=run, report=report, trace_lines=trace, formats=formats)

    @app.get("/views/analysis/<url_hash>", include_in_schema=False)
    def analysis_view(url_hash: Name) -> Answer:
        return page(backend, "analysis.html", analysis=required_analysis(backend, url_hash))

    @app.get("/views/analyses", include_in_schema=False)
    def analyses_view(cursor: Cursor = None) -> Answer:
        listed = listing(store, ANALYSES, CanonicalAnalysis, cursor)
        return page(backend, "analyses.html", page=listed)

    @app.get("/views/runs", include_in_schema=False)
    def runs_view(cursor: Cursor = None) -> Answer:
        return page(backend, "runs.html", page=listing(store, RUNS, Run, cursor))


def page(backend: Backend, template: str, **values: object) -> Answer:
    """Answer with a rendered template, under the page's security policy."""
    from crosscheck.fronts.page.views import render

    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
        f" connect-src 'self' {backend.transfers.origin}; base-uri 'none'; form-action 'self';"
        " frame-ancestors 'none'"
    )
    headers = {"Content-Security-Policy": policy, "Referrer-Policy": "same-origin"}
    return answer(render(template, **values), HTML, headers=headers)
