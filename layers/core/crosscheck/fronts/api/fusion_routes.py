"""Fusions, their uploads and their review."""

import base64

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from crosscheck.adapters.readers.formats import MAX_FILE_BYTES
from crosscheck.errors import InputError
from crosscheck.fronts.api.answers import Answer, ConflictError, record_answer
from crosscheck.fronts.api.backend import Backend
from crosscheck.fronts.api.fusion_schemas import DecisionsRequest, FusionRequest
from crosscheck.fronts.api.launching import launch
from crosscheck.fronts.api.openapi import operation
from crosscheck.fronts.api.parameters import IdempotencyKey, Name
from crosscheck.fronts.api.schemas import Accepted, ChecklistFile, Upload
from crosscheck.runtime.ledger import load_run


def add_fusion_routes(app: APIGatewayRestResolver, backend: Backend) -> None:
    store, timeout = backend.store, backend.run_timeout_seconds

    @app.post("/uploads", **operation("upload", "A signed form for a large checklist", Upload))
    def upload() -> Answer:
        return record_answer(backend.transfers.offer_upload(MAX_FILE_BYTES))

    @app.post("/fusions", **operation("fuse", "Fuse two checklists", Accepted, 202))
    def fuse(request: FusionRequest, key: IdempotencyKey = None) -> Answer:
        from crosscheck.adapters.readers.checklists import parse_checklists
        from crosscheck.fusion.stages import open_fusion

        files = [(file.name, _content(backend, file)) for file in (request.doc1, request.doc2)]
        doc1, doc2 = parse_checklists(files, question_column=request.question_column)
        return launch(
            backend,
            key,
            ["fusion", *(part.model_dump_json() for part in (doc1, doc2, *request.decisions))],
            lambda run_id: open_fusion(
                store, doc1, doc2, request.decisions, run_id=run_id, timeout_seconds=timeout
            ),
        )

    @app.post(
        "/runs/<run_id>/decisions",
        **operation("decide", "Fuse again, as a new run, with these decisions", Accepted, 202),
    )
    def decide(run_id: Name, request: DecisionsRequest, key: IdempotencyKey = None) -> Answer:
        from crosscheck.fusion.stages import reopen_fusion

        if load_run(store, run_id).kind != "fusion":
            raise ConflictError(f"The run {run_id} is not a fusion, so it takes no decisions.")
        return launch(
            backend,
            key,
            ("decisions", run_id, request.model_dump_json()),
            lambda new_id: reopen_fusion(
                store, run_id, request.decisions, run_id=new_id, timeout_seconds=timeout
            ),
        )


def _content(backend: Backend, file: ChecklistFile) -> bytes:
    if file.upload_id is not None:
        return backend.transfers.uploaded(file.upload_id, MAX_FILE_BYTES)
    if file.base64 is None:
        return (file.text or "").encode()
    try:
        # The `base64` command wraps its lines.
        return base64.b64decode("".join(file.base64.split()), validate=True)
    except ValueError:
        raise InputError(f"{file.name}: its base64 field is not valid base64.") from None
