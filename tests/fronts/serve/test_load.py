import resource
import sys
import time

import pytest

from crosscheck.factcheck.trace.compliance import breaches
from tests.support.served import HARBOUR, serving

ARTICLES = 50
MEMORY_MB = 2000


@pytest.mark.long
def test_fifty_articles_at_once_all_end_within_bounded_memory(home):
    article = (HARBOUR / "article.md").read_text(encoding="utf-8").partition("\n")[2]
    waiting = [{"text": article.replace("900", str(901 + n))} for n in range(ARTICLES)]
    run_ids, accepted_by_round, began = [], [], time.monotonic()
    with serving(home) as server:
        while waiting:
            answers = server.post_at_once("/checks", waiting)
            assert {answer.status_code for answer in answers} <= {202, 429}
            accepted = [answer.json()["run_id"] for answer in answers if answer.is_success]
            run_ids += accepted
            accepted_by_round.append(len(accepted))
            waiting = [body for body, a in zip(waiting, answers, strict=True) if a.is_error]
            time.sleep(max(int(answer.headers.get("Retry-After", 0)) for answer in answers))
        assert [server.ended(run_id)["status"] for run_id in set(run_ids)] == [
            "complete"
        ] * ARTICLES
        for run_id in run_ids:
            assert breaches(server.http.get(f"/runs/{run_id}/trace").iter_lines()) == []
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    peak_mb = peak / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"\n{ARTICLES} articles at once: {accepted_by_round[0]} accepted and"
        f" {ARTICLES - accepted_by_round[0]} told to retry. All were complete after"
        f" {len(accepted_by_round)} rounds and {time.monotonic() - began:.0f} s."
        f" The server's peak memory: {peak_mb:.0f} MB."
    )
    assert peak_mb < MEMORY_MB
