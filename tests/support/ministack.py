"""ministack on loopback, with roles enforced, and `sam deploy` to it."""

import json
import os
import socket
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import boto3

from tests.support.sample_events import ROOT
from tests.support.stack import eventually

# ministack takes this key for the account's root.
KEY = "test"
REGION = "us-east-1"


@dataclass(frozen=True)
class Account:
    url: str
    folder: Path

    def client(self, service):
        return boto3.Session(KEY, KEY, region_name=REGION).client(service, endpoint_url=self.url)

    def deploy(self, name, **parameters):
        """Deploys .aws-sam/build, and returns the stack's outputs."""
        self.client("s3").create_bucket(Bucket="artifacts")
        # With a recent check on record, SAM does not ask a registry for a newer release.
        (self.folder / "metadata.json").write_text(json.dumps({"lastVersionCheck": time.time()}))
        sam = {"AWS_ENDPOINT_URL": self.url, "__SAM_CLI_APP_DIR": str(self.folder)}
        subprocess.run(
            [
                *(ROOT / ".tools/sam/bin/sam", "deploy", "--stack-name", name),
                *("--template-file", ROOT / ".aws-sam/build/template.yaml"),
                *("--s3-bucket", "artifacts", "--capabilities", "CAPABILITY_IAM"),
                *("--no-confirm-changeset", "--no-progressbar", "--parameter-overrides"),
                *(f'{key}="{value}"' for key, value in parameters.items()),
            ],
            env=_isolated(self.folder) | sam,
            cwd=self.folder,
            check=True,
        )
        (stack,) = self.client("cloudformation").describe_stacks(StackName=name)["Stacks"]
        return {output["OutputKey"]: output["OutputValue"] for output in stack["Outputs"]}


@contextmanager
def ministack(folder, variables):
    """Every function inherits `variables`. Their output goes to ministack.log in `folder`."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    own = {
        "AUTH": "true",
        "GATEWAY_PORT": str(port),
        # By default it listens on every interface, and on two more ports.
        "BIND_HOST": "127.0.0.1",
        "MINISTACK_HOST": "127.0.0.1",
        "IOT_MTLS_ENABLED": "0",
        "SFTP_ENABLED": "0",
    }
    path, command = folder / "ministack.log", ROOT / ".tools/ministack/bin/ministack"
    environment = _isolated(folder) | own | variables
    with (
        path.open("w") as log,
        subprocess.Popen(command, env=environment, cwd=folder, stdout=log, stderr=log) as server,
    ):
        try:
            eventually(lambda: server.poll() is not None or "Running on" in path.read_text())
            assert server.poll() is None, path.read_text()
            yield Account(f"http://127.0.0.1:{port}", folder)
        finally:
            server.terminate()


def _isolated(folder):
    """None of the user's credentials, endpoints or containers."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "TMPDIR": str(folder),
        "DOCKER_HOST": f"unix://{folder}/no-docker.sock",
        "SAM_CLI_TELEMETRY": "0",
        "AWS_ACCESS_KEY_ID": KEY,
        "AWS_SECRET_ACCESS_KEY": KEY,
        "AWS_DEFAULT_REGION": REGION,
        "AWS_EC2_METADATA_DISABLED": "true",
    }
