"""A real `crosscheck serve` in a process of its own."""

import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Barrier

import httpx

from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.factcheck.article.urls import text_url, url_hash
from crosscheck.runtime.leases import holding
from tests.support.stack import PATIENCE_SECONDS, eventually

ROOT = Path(__file__).parents[2]
HARBOUR = ROOT / "examples" / "harbour"
CHECKLISTS = ROOT / "examples" / "checklists"


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen
    url: str
    http: httpx.Client
    errors: Path

    def start(self, path, **body):
        return self.http.post(path, json=body).raise_for_status().json()["run_id"]

    def run(self, run_id):
        return self.http.get(f"/runs/{run_id}").raise_for_status().json()

    def ended(self, run_id):
        return eventually(lambda: (run := self.run(run_id))["status"] != "running" and run)

    def post_at_once(self, path, bodies, headers=dict):
        ready = Barrier(len(bodies))

        def post(body):
            ready.wait()
            return self.http.post(path, json=body, headers=headers())

        with ThreadPoolExecutor(len(bodies)) as pool:
            return list(pool.map(post, bodies))


@contextmanager
def serving(home, script=None, port=0):
    script = script or Path(sys.executable).with_name("crosscheck")
    command = [script, "serve", "--port", str(port), "--evidence", HARBOUR / "evidence"]
    environment = os.environ | {"CROSSCHECK_HOME": str(home)}
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            announced = re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())
            assert announced, Path(log.name).read_text()
            with httpx.Client(base_url=announced[0], timeout=PATIENCE_SECONDS) as http:
                yield Server(process, announced[0], http, Path(log.name))
        finally:
            process.kill()


@contextmanager
def held_up(store, text):
    """Runs on this text stay in flight, waiting for an analysis that seems under way."""
    with holding(store, f"{ANALYSES}/{url_hash(text_url(text))}", 600):
        yield text
