from contextlib import suppress
from itertools import count

from crosscheck.errors import StoreError
from crosscheck.fronts import wiring
from crosscheck.fronts.pruning import prune
from crosscheck.runtime.ledger import end_run, new_run, open_run
from tests.faults.saboteur import Fault, Saboteur
from tests.support.runs import recent_runs


def test_a_prune_that_is_cut_off_at_any_call_is_finished_by_the_next(store, monkeypatch):
    saboteur = Saboteur(monkeypatch)
    for call in count():
        run = open_run(store, new_run("check", "old").model_copy(update={"started": 1}))
        end_run(store, run.run_id, "complete")
        saboteur.arm(Fault(call, after_effect=True, fatal=False))
        with suppress(StoreError):
            prune(wiring.build_store(wiring.chosen_settings()), 1)
        prune(store, 1)
        assert list(recent_runs(store)) == [], call
        if not saboteur.struck:
            break
    assert call > 5
