"""The real state machine and the real handlers, on moto, inside this process."""

import os
import re
import secrets
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import boto3
from moto.core.config import default_user_config
from moto.core.models import DEFAULT_ACCOUNT_ID
from werkzeug.serving import make_server

from crosscheck.adapters.aws.clients import EMULATOR_REGION, client
from tests.support.moto_server import Emulator, QuietRequests

_FUNCTION_ARN = re.compile(r"\$\{(\w+)FunctionArn\}")


@dataclass(frozen=True)
class Stack:
    url: str
    """Where moto listens. Presigned uploads go here."""
    bucket: str
    state_machine_arn: str


@contextmanager
def moto_stack() -> Iterator[Stack]:
    """While it is open, the environment points the handlers at it. A process can hold one."""
    key = secrets.token_hex(16)
    name = f"crosscheck-{key}"
    emulator = Emulator()
    server = make_server("127.0.0.1", 0, emulator, threaded=True, request_handler=QuietRequests)
    stack = Stack(
        url=f"http://127.0.0.1:{server.server_port}",
        bucket=name,
        state_machine_arn=_arn("states", f"stateMachine:{name}"),
    )
    variables = {
        "CROSSCHECK_EMULATOR_URL": stack.url,
        "CROSSCHECK_EMULATOR_KEY": key,
        "CROSSCHECK_STATE_MACHINE_ARN": stack.state_machine_arn,
        "CROSSCHECK_BUCKET": name,
        "CROSSCHECK_TABLE": "",
        # moto's state machine invokes Lambda over HTTP, on this port of localhost.
        "MOTO_PORT": str(server.server_port),
        "no_proxy": _without_proxy(os.environ),
    }
    executing = {"stepfunctions": {"execute_state_machine": True}}
    with mock.patch.dict(os.environ, variables), mock.patch.dict(default_user_config, executing):
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            _create_resources(name)
            yield stack
        finally:
            emulator.close()
            server.shutdown()
            server.server_close()


def _create_resources(name: str) -> None:
    # moto makes its Lambda clients on boto3's shared session, whose first use is not thread-safe.
    boto3.client("lambda", EMULATOR_REGION, aws_access_key_id="-", aws_secret_access_key="-")
    client("s3").create_bucket(Bucket=name)
    definition = (Path(__file__).parents[2] / "statemachine/pipeline.asl.json").read_text(
        encoding="utf-8"
    )
    client("stepfunctions").create_state_machine(
        name=name,
        roleArn=f"arn:aws:iam::{DEFAULT_ACCOUNT_ID}:role/{name}",
        definition=_FUNCTION_ARN.sub(
            lambda found: _arn("lambda", f"function:{name}-{found[1].lower()}"), definition
        ),
    )


def _arn(service: str, resource: str) -> str:
    return f"arn:aws:{service}:{EMULATOR_REGION}:{DEFAULT_ACCOUNT_ID}:{resource}"


def _without_proxy(environment: Mapping[str, str]) -> str:
    """The hosts that already bypass the user's proxy, and loopback."""
    listed = environment.get("no_proxy") or environment.get("NO_PROXY")
    return listed if listed == "*" else ",".join(filter(None, (listed, "localhost", "127.0.0.1")))
