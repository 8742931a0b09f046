"""The runs that a test has left in a store."""

from crosscheck.runtime.ledger import RUNS
from crosscheck.runtime.model import Run


def recent_runs(store):
    """Every run, newest first."""
    runs = map(Run.model_validate_json, store.bodies(RUNS))
    return sorted(runs, key=lambda run: -run.started)
