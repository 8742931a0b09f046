"""Ctrl-C in a real process, while a provider does not answer."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from crosscheck.runtime.ledger import load_ending
from tests.faults.jobs import EXAMPLES
from tests.support.runs import recent_runs
from tests.support.site import STORY, page

# A process that was started in the background ignores Ctrl-C, and so do its children.
PROGRAM = """
import signal
from crosscheck.fronts.cli import main
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""


@pytest.mark.parametrize(("provider", "command"), [("openai", "check"), ("bedrock", "batch")])
def test_ctrl_c_ends_the_run_and_the_process_without_waiting_for_the_model(
    providers, store, site, tmp_path, provider, command
):
    site.pages["/story"] = page(STORY)
    (feed := tmp_path / "urls.txt").write_text(f"{site.url}/story")
    given = [feed, "--check"] if command == "batch" else [EXAMPLES / "harbour/article.md"]
    asked, released = threading.Event(), threading.Event()

    def stall(reply):
        asked.set()
        released.wait()
        return reply

    providers.fail(stall, task="audit", times=None)
    environment = os.environ | providers.environment(provider, "anthropic.claude-haiku-5-5")
    arguments = [sys.executable, "-c", PROGRAM, command, *given]
    with subprocess.Popen(arguments, env=environment, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert asked.wait(120)
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=120)[1]
        finally:
            released.set()
            process.kill()
    assert (process.returncode, "Traceback" in errors, providers.count("audit")) == (1, False, 1)
    assert [load_ending(store, run.run_id).status for run in recent_runs(store)] == ["failed"]
