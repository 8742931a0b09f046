"""A check's time against its critical path, with stand-in providers of fixed latency.

The critical path is the longest chain of calls that wait for one another: the analysis, the
claims, the passes of the longest search, and an audit. Whatever a check takes beyond it is our own
work, or calls that waited their turn.
"""

import argparse
import json
import os
import sys
import tempfile
import time

import crosscheck
from crosscheck.factcheck.article.text import article_from_text
from tests.support.made_up import ledger
from tests.support.model_server import ModelServer
from tests.support.search_server import SearchServer

CLAIMS = 20
TARGET = 1.25
# Evidence is withheld for this many claims, so that their searches climb the whole ladder.
UNFOUND = 4


def timed_check(model_seconds: float, search_seconds: float) -> tuple[float, float, str]:
    """The seconds taken, those of the critical path, and the calls made."""
    text, pages = ledger(CLAIMS)
    kept = [page for page in pages if int(page.url.rpartition("/")[2]) % (CLAIMS // UNFOUND)]
    lines: list[str] = []
    with (
        ModelServer(model_seconds) as models,
        SearchServer(kept, search_seconds) as web,
        tempfile.TemporaryDirectory() as home,
    ):
        os.environ.update(models.environment() | web.environment(), CROSSCHECK_HOME=home)
        started = time.perf_counter()
        report = crosscheck.check(article_from_text(text), trace=lines.append)
        seconds = time.perf_counter() - started
    if len(report.claims) != CLAIMS or any(claim.unchecked for claim in report.claims):
        sys.exit(f"The check did not do its work: {report.error or report.notes}")
    passes = max(json.loads(line)["fields"].get("passes_executed", 0) for line in lines)
    path = 3 * model_seconds + passes * search_seconds
    return seconds, path, f"{models.count()} model calls and {web.count()} searches"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model-seconds", type=float, default=2.0)
    parser.add_argument("--search-seconds", type=float, default=0.5)
    arguments = parser.parse_args()
    for name in list(os.environ):  # Only the stand-ins may be called, and nothing of the user's.
        if name.startswith("CROSSCHECK_") and name != "CROSSCHECK_CONCURRENCY":
            del os.environ[name]
    timed_check(0, 0)  # Imports are not what is measured.
    seconds, path, calls = timed_check(arguments.model_seconds, arguments.search_seconds)
    print(f"{CLAIMS} claims, {calls}: {seconds:.2f} s, on a critical path of {path:.2f} s")
    print(f"ratio {seconds / path:.2f} (target: at most {TARGET})")
    sys.exit(seconds / path > TARGET)


if __name__ == "__main__":
    main()
