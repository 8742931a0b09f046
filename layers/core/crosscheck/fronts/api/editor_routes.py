"""An editor's rulings and sign-off."""

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from crosscheck.factcheck.aggregate.editor_work import EditorWork
from crosscheck.factcheck.aggregate.report import Report
from crosscheck.factcheck.editor.rulings import editor_work, rule, sign_off
from crosscheck.fronts.api.answers import Answer, ConflictError, record_answer
from crosscheck.fronts.api.backend import Backend
from crosscheck.fronts.api.openapi import operation
from crosscheck.fronts.api.parameters import Name
from crosscheck.fronts.api.schemas import RulingRequest, SignOffRequest
from crosscheck.fronts.reports import stored_report
from crosscheck.runtime.ledger import run_state
from crosscheck.runtime.store import Store


def add_editor_routes(app: APIGatewayRestResolver, backend: Backend) -> None:
    store = backend.store

    @app.post(
        "/runs/<run_id>/rulings",
        **operation("rule", "Overrule a claim's verdict, or mark it as checked", EditorWork),
    )
    def post_ruling(run_id: Name, request: RulingRequest) -> Answer:
        report = _finished_report(store, run_id)
        rule(store, report, request.claim_id, request.verdict, request.note, request.checked)
        return record_answer(editor_work(store, report) or EditorWork())

    @app.post("/runs/<run_id>/sign-off", **operation("signOff", "Sign a report off", EditorWork))
    def post_sign_off(run_id: Name, request: SignOffRequest) -> Answer:
        report = _finished_report(store, run_id)
        sign_off(store, report, request.name)
        return record_answer(editor_work(store, report) or EditorWork())


def _finished_report(store: Store, run_id: str) -> Report:
    state = run_state(store, run_id)
    if state.kind not in ("check", "verify") or state.status != "complete":
        raise ConflictError(f"The run {run_id} is no complete check, so it has nothing to rule on.")
    return stored_report(state, Report)
