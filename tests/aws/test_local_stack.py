"""moto as `crosscheck serve` uses it: closed to others, quiet, forgetful and stoppable."""

import gc
import os
import threading
from datetime import timedelta

import httpx
import pytest
from moto.stepfunctions.parser.backend.execution import Execution

from crosscheck.aws.clients import client
from crosscheck.aws.environment import current_store
from crosscheck.aws.launcher import start_execution
from crosscheck.stack.moto import moto_stack
from tests.support.model_server import ModelServer
from tests.support.stack import dynamo_stack, eventually, execute, executions, opened


@pytest.fixture
def stack():
    with moto_stack() as stack:
        yield stack


def test_a_request_without_the_key_is_refused(stack):
    signed = {
        "Authorization": "AWS4-HMAC-SHA256 Credential=guess/20260101/us-east-1/states/aws4_request",
        "X-Amz-Target": "AWSStepFunctions.ListStateMachines",
    }
    with httpx.Client(base_url=stack.url) as page:
        answers = [
            page.get("/"),
            page.get("/moto-api/data.json"),
            page.post("/moto-api/reset"),
            page.post("/", headers=signed, json={}),
            page.post("/2015-03-31/functions/crosscheck-analyze/invocations", json={}),
            page.options("/", headers={"Origin": "https://site.example"}),
        ]
    assert {answer.status_code for answer in answers} == {403}


def test_a_page_can_use_a_presigned_upload(stack):
    form = client("s3").generate_presigned_post(stack.bucket, "incoming/a")
    origin = {"Origin": "http://127.0.0.1:8000"}
    answer = httpx.post(form["url"], data=form["fields"], files={"file": b"data"}, headers=origin)
    assert answer.headers["Access-Control-Allow-Origin"] == origin["Origin"]
    assert client("s3").get_object(Bucket=stack.bucket, Key="incoming/a")["Body"].read() == b"data"


def test_only_bedrock_gets_the_users_credentials_and_endpoint(providers, article, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "the-users-own")
    with ModelServer() as users_endpoint:
        monkeypatch.setenv("AWS_ENDPOINT_URL", users_endpoint.url)
        with dynamo_stack() as stack:
            assert execute(stack, opened(article, "analysis")).status == "complete"
            assert "the-users-own" not in client("s3").generate_presigned_url("list_buckets")
    assert users_endpoint.count() == 0
    assert "Credential=the-users-own/" in providers.models.calls[0].headers["authorization"]


def test_a_run_that_fails_prints_nothing(stack, providers, article, capfd, caplog):
    providers.models.fail("auth", times=None, task="extract")
    assert execute(stack, opened(article)).status == "failed"
    assert tuple(capfd.readouterr()) == ("", "")
    assert {record.name for record in caplog.records} <= {"crosscheck.trace"}


def test_ended_executions_and_old_uploads_are_forgotten(stack, article, monkeypatch):
    monkeypatch.setattr("crosscheck.stack.moto_server.KEPT_EXECUTIONS", 1)
    monkeypatch.setattr("crosscheck.stack.moto_server.KEPT_OBJECTS", timedelta(0))
    for key in ("incoming/a", "outgoing/b", "results/c"):
        client("s3").put_object(Bucket=stack.bucket, Key=key, Body=b"data")
    run_ids = [execute(stack, opened(article, "analysis")).run_id for _ in range(4)]
    gc.collect()
    alive = {held.name for held in gc.get_objects() if type(held) is Execution}
    assert alive & set(run_ids) == set(executions(stack)) == set(run_ids[-2:])
    listed = client("s3").list_objects_v2(Bucket=stack.bucket)["Contents"]
    assert [entry["Key"] for entry in listed] == ["results/c"]


def test_stopping_does_not_wait_for_a_stage_and_restores_the_environment(article, monkeypatch):
    begun, go_on, before = threading.Event(), threading.Event(), dict(os.environ)
    monkeypatch.setattr(
        "crosscheck.handlers.analyze.handler", lambda *_: begun.set() or go_on.wait()
    )
    with moto_stack():
        start_execution(opened(article), current_store())
        eventually(begun.is_set)
    go_on.set()
    assert dict(os.environ) == before
