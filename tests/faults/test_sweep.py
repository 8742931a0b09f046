"""Each port call of each job fails in turn: before or after its effect, once or for good."""

import random
import shutil
from contextlib import suppress
from itertools import product

import pytest

from crosscheck.adapters.stores.sqlite import SqliteStore
from crosscheck.errors import CrosscheckError, StoreError
from crosscheck.factcheck.analysis import filing
from crosscheck.factcheck.trace.compliance import breaches
from crosscheck.runtime.ledger import load_ending
from crosscheck.runtime.trace_writer import stored_trace
from tests.faults.jobs import JOBS, DeskCheck, ThreeStandards
from tests.faults.saboteur import Death, Fault, Saboteur
from tests.support.runs import recent_runs

SAMPLE = 4
PAIRS = 150


class Sweep:
    def __init__(self, job, home, monkeypatch):
        self.job, self.home = job, home
        self.saboteur = Saboteur(monkeypatch)
        with monkeypatch.context() as patch:  # A renewal would count a call that others lack.
            patch.setattr(filing, "LEASE_SECONDS", 3600)
            self.clean = job.run()
        self.calls = list(self.saboteur.calls)
        both = (False, True)
        self.faults = [Fault(*choice) for choice in product(range(len(self.calls)), both, both)]

    def survive(self, *faults):
        shutil.rmtree(self.home)
        self.saboteur.arm(*faults)
        with suppress(CrosscheckError, Death):
            self.job.run()
        assert self.saboteur.struck, "the fault must strike"
        self.saboteur.arm()
        store = SqliteStore(self.home / "store.sqlite")
        before = self.job.assert_filed_whole(store, self.clean)
        for run in list(recent_runs(store)):
            self._finish(store, run)
        assert self.job.essence(self.job.run()) == self.job.essence(self.clean)
        assert self.job.assert_filed_whole(store, self.clean)[: len(before)] == before

    def _finish(self, store, run):
        """A run that has no ending is resumed, as a retry of the state machine would."""
        if load_ending(store, run.run_id) is None:
            with suppress(CrosscheckError):
                self.job.resume(run)
        ending = load_ending(store, run.run_id)
        assert (ending.status == "failed") == (ending.error is not None)
        if ending.report:
            self.job.assert_not_misleading(self.job.report(**ending.report), self.clean)
        trace = stored_trace(store, run.run_id)
        assert breaches(trace) == []
        assert trace or run.kind == "fusion"


@pytest.fixture(params=["standards", "desk", *JOBS])
def sweep(request, providers, short_leases, home, tmp_path, monkeypatch):
    jobs = JOBS | {"desk": DeskCheck(tmp_path), "standards": ThreeStandards(tmp_path)}
    if request.param == "desk":
        monkeypatch.setenv("CROSSCHECK_EVIDENCE", str(jobs["desk"].sources))
        monkeypatch.delenv("CROSSCHECK_SEARCH")
    return Sweep(jobs[request.param], home, monkeypatch)


def survive_each(sweep, cases):
    for faults in cases:
        try:
            sweep.survive(*faults)
        except Exception as error:
            error.add_note(f"The faults were {faults}.")
            raise


def test_a_sample_of_faults_does_no_harm(sweep):
    of_store = [fault for fault in sweep.faults if sweep.calls[fault.call] is StoreError]
    others = [fault for fault in sweep.faults if fault not in of_store]
    chance = random.Random(7)
    sample = chance.sample(of_store, SAMPLE) + chance.sample(others, min(len(others), 2))
    survive_each(sweep, [(fault,) for fault in sample])


@pytest.mark.long
def test_no_fault_or_pair_of_faults_does_harm(sweep):
    chance = random.Random(7)
    # The second fault comes soon after the first, while the run is handling it.
    pairs = [
        (first, Fault(first.call + chance.randint(1, 12), *chance.choices((False, True), k=2)))
        for first in chance.choices([f for f in sweep.faults if not f.fatal], k=PAIRS)
    ]
    survive_each(sweep, [(fault,) for fault in sweep.faults] + pairs)
    print(f"\n{len(sweep.calls)} calls, {len(sweep.faults)} single faults, {len(pairs)} pairs")
