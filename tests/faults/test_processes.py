"""Real processes that are killed, share a home, or run out of disk or memory."""

import json
import resource
import signal
import subprocess
import sys

import pytest

from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.factcheck.trace.compliance import breaches
from crosscheck.runtime.ledger import load_ending
from crosscheck.runtime.trace_writer import stored_trace
from tests.faults.jobs import EXAMPLES, JOBS
from tests.support.runs import recent_runs

ARTICLE = EXAMPLES / "harbour/article.md"
COMMAND = [sys.executable, "-c", "from crosscheck.fronts.cli import main; main()"]
KILLED_AT = """
import os, signal, sys
from importlib import import_module
from tests.faults.jobs import JOBS
job, module, stage = sys.argv[1:]
setattr(import_module(module), stage, lambda *_: os.kill(os.getpid(), signal.SIGKILL))
JOBS[job].run()
"""


def limited(limit, amount):
    return lambda: resource.setrlimit(limit, (amount, amount))


@pytest.mark.parametrize(
    ("name", "stage"),
    [
        *(("check", s) for s in ("cover_run", "search_batch", "audit_batch", "aggregate_run")),
        *(("fusion", s) for s in ("decide", "assemble")),
    ],
)
def test_a_run_killed_between_stages_resumes_to_the_same_result(providers, store, name, stage):
    job = JOBS[name]
    module = "crosscheck." + ("factcheck.pipeline" if name == "check" else "fusion.stages")
    killed = subprocess.run(
        [sys.executable, "-c", KILLED_AT, name, module, stage], cwd=EXAMPLES.parent, check=False
    )
    (run,) = recent_runs(store)
    assert (killed.returncode, load_ending(store, run.run_id)) == (-signal.SIGKILL, None)
    job.resume(run)
    resumed = job.report(**load_ending(store, run.run_id).report)
    assert job.essence(resumed) == job.essence(job.run())
    assert breaches(stored_trace(store, run.run_id)) == []
    assert providers.count("analyse") == (name == "check")


def test_processes_that_share_a_new_home_generate_once(providers):
    providers.latency = 0.5
    command = [*COMMAND, "analyze", ARTICLE, "--json"]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    filings = [json.loads(process.communicate()[0]) for process in processes]
    assert sorted(filing["reused"] for filing in filings) == [False, True, True, True]
    assert providers.count("analyse") == 1


def test_a_full_disk_is_a_clear_failure_and_a_rerun_finishes(providers, store):
    command = [*COMMAND, "check", ARTICLE, "--json"]
    full = limited(resource.RLIMIT_FSIZE, 400_000)
    failed = subprocess.run(command, capture_output=True, text=True, preexec_fn=full, check=False)
    assert (failed.returncode, failed.stdout) == (1, "")
    assert "store.sqlite (in CROSSCHECK_HOME) cannot be used" in failed.stderr
    assert "Traceback" not in failed.stderr
    assert JOBS["check"].run().status == "complete"
    assert len(store.bodies(ANALYSES)) == 1
