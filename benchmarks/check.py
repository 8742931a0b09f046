"""A check with the local engine, stage by stage, for an article and for one ten times as long.

Each runs in a new process on an empty home, so its time includes loading the cached models. The
baseline is the plain method on the same claims: a stance pass over each of five passages.
"""

import argparse
import os
import resource
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import TypeVar

from benchmarks.newsroom import write_case
from crosscheck import read_article
from crosscheck.adapters.settings import Settings
from crosscheck.factcheck.aggregate.stage import aggregate_run
from crosscheck.factcheck.analysis.stage import analyze_run
from crosscheck.factcheck.article.opening import open_article_run
from crosscheck.factcheck.audit.stage import audit_batch
from crosscheck.factcheck.coverage.stage import cover_run
from crosscheck.factcheck.search.model import SearchRequest
from crosscheck.factcheck.search.stage import search_batch
from crosscheck.factcheck.services import CheckServices
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring.checks import check_services

T = TypeVar("T")

BASELINE_PASSAGES = 5
BASELINE_CLAIMS = 40


def measure(words: int, longest: int) -> dict[str, float]:
    seconds: Counter[str] = Counter()

    def timed(stage: str, work: Callable[..., T], *arguments: object) -> T:
        started = time.perf_counter()
        result = work(*arguments)
        seconds[f"{stage}, s"] += time.perf_counter() - started
        return result

    with tempfile.TemporaryDirectory() as folder:
        path, evidence = write_case(Path(folder), words, longest)
        settings = Settings(home=Path(folder), evidence=evidence)
        store = wiring.build_store(settings)
        run = open_article_run(store, "check", timed("read", read_article, path))
        timed("index", wiring.prepare_evidence, settings)
        services = check_services(settings, wiring.build_services(settings, store, run))
        timed("analyze", analyze_run, services)
        for batch in timed("coverage", cover_run, services).batches:
            timed("search", search_batch, services, batch)
            timed("audit", audit_batch, services, batch)
        report = timed("aggregate", aggregate_run, services)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        baseline = plain_method(services, [claim.text for claim in report.claims])
    return {
        "claims": len(report.claims),
        "decided": sum(claim.verdict in ("supported", "refuted") for claim in report.claims),
        **seconds,
        "total, s": seconds.total(),
        "baseline, s": baseline,
        "total / baseline": seconds.total() / baseline,
        "peak memory, MiB": peak / (2**20 if sys.platform == "darwin" else 2**10),
    }


def plain_method(services: CheckServices, claims: list[str]) -> float:
    """Timed with the model already loaded, on the first claims, and scaled to all of them."""
    from crosscheck.models import stance

    sample = claims[:BASELINE_CLAIMS]
    requests = (SearchRequest(query=c, claim=c, max_results=BASELINE_PASSAGES) for c in sample)
    pairs = [(source.text, r.claim) for r in requests for source in services.evidence.search(r)]
    started = time.perf_counter()
    stance(pairs)
    return (time.perf_counter() - started) * len(claims) / len(sample)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=600, help="the shorter length")
    words = parser.parse_args().words
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        short, long = pool.map(measure, (words, 10 * words), (10 * words,) * 2)
    print(f"{f'words ({os.cpu_count()} cores)':20}{words:>10,}{10 * words:>10,}{'ratio':>8}")
    for name, value in short.items():
        print(f"{name:20}{value:10.2f}{long[name]:10.2f}{long[name] / value:8.1f}")


if __name__ == "__main__":
    main()
