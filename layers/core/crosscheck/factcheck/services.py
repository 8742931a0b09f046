"""The ports of all the stages of a check. Each stage asks only for its own."""

from dataclasses import dataclass

from crosscheck.factcheck.analysis.ports import AnalysisServices
from crosscheck.factcheck.audit.ports import AuditServices
from crosscheck.factcheck.coverage.ports import CoverageServices
from crosscheck.factcheck.search.ports import SearchServices
from crosscheck.factcheck.sources.stage import SourceServices


@dataclass(frozen=True)
class CheckServices(
    AnalysisServices, CoverageServices, SearchServices, AuditServices, SourceServices
):
    pass
