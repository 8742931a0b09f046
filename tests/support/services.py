"""Services for a test: a real store, trace and meter, with the engine and evidence it chooses."""

import json

from crosscheck.runs.budget import Meter
from crosscheck.runs.ledger import new_run, open_run
from crosscheck.runs.model import Caps
from crosscheck.runs.services import Services
from crosscheck.trace.writer import TraceWriter, stored_trace


def make_services(
    store, *, engine=None, evidence=None, fetch=None, kind="check", caps=None, **inputs
):
    """Open a run with `inputs` in its folder, such as `article=...`."""
    subject = inputs["article"].url if "article" in inputs else "a test"
    run = open_run(store, new_run(kind, subject), **inputs)
    return Services(
        run=run,
        store=store,
        engine=engine,
        evidence=evidence,
        trace=TraceWriter(store, run.run_id, kind=kind),
        meter=Meter(store, run.run_id, (caps or Caps(),)),
        fetch=fetch,
        concurrency=4,
    )


def traced(services, event):
    """The fields of each line of that event in the run's trace."""
    services.trace.flush()
    lines = map(json.loads, stored_trace(services.store, services.run.run_id))
    return [line["fields"] for line in lines if line["event"] == event]
