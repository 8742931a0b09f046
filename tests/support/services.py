"""Services for a test: a real store, trace and meter, with the engine and evidence it chooses."""

import json

from crosscheck.factcheck.services import CheckServices
from crosscheck.runtime.budget import Meter
from crosscheck.runtime.ledger import new_run, open_run
from crosscheck.runtime.model import Caps
from crosscheck.runtime.trace_writer import TraceWriter, stored_trace


def make_services(
    store, *, engine=None, evidence=None, fetch=None, kind="check", caps=None, **inputs
):
    """Open a run with `inputs` in its folder, such as `article=...`."""
    subject = inputs["article"].url if "article" in inputs else "a test"
    run = open_run(store, new_run(kind, subject), **inputs)
    return CheckServices(
        run=run,
        store=store,
        analyst=engine,
        extractor=engine,
        auditor=engine,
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
