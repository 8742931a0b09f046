"""The two jobs on made-up input, and what must hold of each after any fault."""

from pathlib import Path

import crosscheck
from crosscheck.adapters.settings import Settings
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis
from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.factcheck.pipeline import run_check
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring.checks import check_services
from crosscheck.fronts.wiring.fusions import fusion_services
from crosscheck.fusion import stages
from crosscheck.fusion.report import FusionReport
from tests.support import desk
from tests.support.search_server import Page

EXAMPLES = Path(__file__).parents[2] / "examples"
PAGES = [
    Page(path.stem, path.read_text(encoding="utf-8"), f"https://apnews.com/made-up/{path.stem}")
    for path in sorted((EXAMPLES / "harbour/evidence").glob("*.md"))
]
SITE_RULES = """ID,Question
R1,Staff wash their hands before entering the production area.
R2,Visitors sign the book at the gate.
"""


def services_of(run):
    settings = Settings.from_environment()
    with_ports = fusion_services if run.kind == "fusion" else check_services
    return with_ports(settings, wiring.build_services(settings, wiring.build_store(settings), run))


class Check:
    report = Report

    def run(self):
        return crosscheck.check(EXAMPLES / "harbour/article.md")

    def resume(self, run):
        run_check(services_of(run))

    def essence(self, report):
        return report.status, report.anchors, report.claims, report.rgba

    def assert_not_misleading(self, report, clean):
        """A claim has its true verdict or none, and a report that lacks claims says it failed."""
        assert len(report.claims) == len(clean.claims) or report.status == "failed"
        for claim, true in zip(report.claims, clean.claims, strict=False):
            if claim != true:
                assert (claim.verdict, claim.G.status) == ("error", "PIPELINE_ERROR")

    def assert_filed_whole(self, store, clean):
        filed = [CanonicalAnalysis.model_validate_json(body) for body in store.bodies(ANALYSES)]
        undated = [a.model_copy(update={"timestamp": clean.analysis.timestamp}) for a in filed]
        assert undated in ([], [clean.analysis])
        return filed


class DeskCheck(Check):
    """A Word draft against a PDF, a workbook, an e-mail and files that cannot be read."""

    def __init__(self, folder):
        self.draft, self.sources = folder / "draft.docx", folder / "sources"
        self.draft.write_bytes(desk.word_draft())
        self.sources.mkdir()
        for name, data in (desk.sources() | desk.unreadable()).items():
            (self.sources / name).write_bytes(data)

    def run(self):
        return crosscheck.check(self.draft)

    def essence(self, report):
        return *super().essence(report), report.evidence_files


class Fusion:
    report = FusionReport

    def run(self):
        folder = EXAMPLES / "checklists"
        return crosscheck.fuse(folder / "food-safety.csv", folder / "supplier-code.json")

    def resume(self, run):
        stages.run_fusion(services_of(run))

    def essence(self, report):
        return report.fusion_results, report.review, report.checklist

    def assert_not_misleading(self, report, clean):
        """No pair is fused that should not be, and a report that differs says why."""
        assert _fused(report) <= _fused(clean)
        assert self.essence(report) == self.essence(clean) or report.notes != clean.notes

    def assert_filed_whole(self, store, clean):
        assert not store.bodies(ANALYSES)
        return []


class ThreeStandards(Fusion):
    def __init__(self, folder):
        self.third = folder / "site-rules.csv"
        self.third.write_text(SITE_RULES, encoding="utf-8")

    def run(self):
        folder = EXAMPLES / "checklists"
        files = folder / "food-safety.csv", folder / "supplier-code.json", self.third
        return crosscheck.fuse(*files, decisions=folder / "decisions.csv")

    def assert_not_misleading(self, report, clean):
        super().assert_not_misleading(report, clean)
        assert sorted(map(str, _covered(report))) == sorted(map(str, _covered(clean)))


def _covered(report):
    return [cover for row in report.checklist for cover in row.covers]


def _fused(report):
    return {(r.doc1_item_id, r.doc2_item_id) for r in report.fusion_results if r.fusable}


JOBS = {"check": Check(), "fusion": Fusion()}
