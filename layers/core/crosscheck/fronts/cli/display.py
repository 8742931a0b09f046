"""An analysis and a report, laid out for a terminal."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote, urlsplit

from crosscheck.factcheck.aggregate.findings import ClaimResult, Evidence, Metric
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis
from crosscheck.fronts.cli.console import out, say
from crosscheck.runtime.budget import Usage

_COLOURS = {"supported": "green", "refuted": "red", "conflicting": "yellow", "error": "magenta"}
_METRICS = {"R": "risk", "G": "groundedness", "B": "honesty", "A": "auditability"}
_STANCES = {"support": "For", "refute": "Against", "unclear": "Related"}


def show_analysis(analysis: CanonicalAnalysis, reused: bool) -> None:
    _heading("Summary (already on file)" if reused else "Summary")
    say(analysis.summary)
    _heading("Bias")
    if not analysis.biases:
        say("No slant was found.")
    for row, bias in enumerate(analysis.biases):
        say(f"{row + 1}. Quote: {analysis.bias_claim_quote[row]}", style="bold")
        say(f"It asks you to believe: {bias}", 3)
        say(f"Why: {analysis.justify_bias_claim[row]}", 3)
        say(f"Counterpoint: {analysis.counterpoints[row]}", 3)
    for warning in analysis.warnings or ():
        say(f"Warning: {warning}", style="yellow")


def show_title(title: str) -> None:
    out.print()
    say(title, style="bold reverse")


def show_report(report: Report) -> None:
    if report.analysis:
        show_analysis(report.analysis, report.reused)
    if report.claims:
        _heading("Claims")
    for claim in report.claims:
        _show_claim(claim)
    _heading("Overall")
    say(f"Claims: {_tally(claim.verdict for claim in report.claims)}.")
    if report.anchors:
        say(f"Dates, numbers and quotes: {_tally(a.status for a in report.anchors)}.")
    metrics = "; ".join(f"{name} {_METRICS[name]} {_value(m)}" for name, m in report.rgba)
    say(f"From 0 to 1, over the decided claims: {metrics}.")
    say(spending(report.usage))
    for note in report.notes:
        say(note, style="dim")


def spending(usage: Usage) -> str:
    tokens = usage.input_tokens + usage.output_tokens
    unpriced = f" ({usage.unpriced_calls} calls have no known price)" * bool(usage.unpriced_calls)
    return (
        f"Model calls: {usage.model_calls}. Tokens: {tokens:,}. Searches: {usage.search_calls}."
        f" Estimated cost: ${usage.cost_usd:.4f}{unpriced}."
    )


def _show_claim(claim: ClaimResult) -> None:
    out.print()
    style = f"bold {_COLOURS.get(claim.verdict, '')}"
    say(f"{claim.verdict.upper()} [{claim.claim_id}] {claim.text}", style=style)
    say(claim.explanation, 3, "dim")
    clusters: dict[tuple[str, str], list[Evidence]] = {}
    decided = claim.verdict in ("supported", "refuted", "conflicting")
    for evidence in claim.evidence:
        if evidence.quote and evidence.stance in (("support", "refute") if decided else _STANCES):
            clusters.setdefault((evidence.cluster_id, evidence.stance), []).append(evidence)
    for (_, stance), copies in clusters.items():
        say(f"{_STANCES[stance]}: “{copies[0].quote}” ({_origins(copies)})", 3)


def _origins(copies: Sequence[Evidence]) -> str:
    first, *others = dict.fromkeys(map(_origin, copies))
    return f"{first}; copied in {', '.join(others)}, counted once" if others else first


def _origin(evidence: Evidence) -> str:
    if evidence.url.startswith("file:"):
        return Path(unquote(urlsplit(evidence.url).path)).name
    return evidence.url or evidence.source_id


def _tally(names: Iterable[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in Counter(names).most_common()) or "none"


def _value(metric: Metric) -> str:
    if metric.value is None:
        return f"unknown ({metric.status.lower().replace('_', ' ')})"
    return f"{metric.value:.2f}"


def _heading(text: str) -> None:
    out.print()
    say(text, style="bold underline")
