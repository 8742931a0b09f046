"""A fusion as one web page."""

from crosscheck.adapters.writers.html.render import standalone_page
from crosscheck.fusion.report import FusionReport


def render_fusion(report: FusionReport) -> str:
    """One printable page of the pairs to review and the merged checklist."""
    title = f"{report.doc1.name} and {report.doc2.name}"
    return standalone_page("fusion.html", title, report=report, reviewing=False)
