import signal
import socket
import sys
import uuid

import pytest
from click.testing import CliRunner

from crosscheck.adapters.stores.sqlite import SqliteStore
from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.factcheck.trace.compliance import breaches
from crosscheck.fronts.api.backend import MAX_BODY_BYTES
from crosscheck.fronts.cli import main
from crosscheck.fronts.serve.active_runs import MAX_IN_FLIGHT
from crosscheck.runtime.budget import Meter
from crosscheck.runtime.ledger import new_run, open_run, run_state
from tests.support.served import CHECKLISTS, HARBOUR, held_up, serving

EVIDENCE = ["--evidence", str(HARBOUR / "evidence")]


@pytest.fixture
def store(shared_home):
    return SqliteStore(shared_home / "store.sqlite")


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "stranger.example"},
        {"Host": "localhost.stranger.example"},
        {"Origin": "https://stranger.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_hosts_and_other_sites_pages_are_refused(server, headers):
    read = server.http.get("/analyses", headers=headers)
    write = server.http.post("/analyses", json={"text": "A bridge opened."}, headers=headers)
    assert (read.status_code, write.status_code) == (403, 403)
    assert "this server" in write.json()["error"]["message"].lower()


def test_its_own_page_is_answered_as_localhost_too(server):
    host = server.url.replace("http://127.0.0.1", "localhost")
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    assert server.http.get("/analyses", headers=headers).status_code == 200


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["sized", "chunked"])
def test_a_body_past_the_limit_is_refused(server, framed):
    response = server.http.post("/checks", content=framed(b" " * (MAX_BODY_BYTES + 10)))
    assert (response.status_code, response.json()["error"]["type"]) == (413, "LimitError")


def test_a_hundred_requests_at_once_give_one_record_and_one_generation(server, store):
    text = "The tram line to Marrow Island opened in May. It has nine stops."
    before = len(store.bodies(ANALYSES))
    answers = server.post_at_once("/analyses", [{"text": text}] * 100)
    (run_id,) = {answer.raise_for_status().json()["run_id"] for answer in answers}
    assert server.ended(run_id)["report"]["reused"] is False
    assert len(store.bodies(ANALYSES)) == before + 1
    assert Meter(store, run_id).usage().model_calls == 1


def test_runs_past_the_limit_are_told_to_retry_and_the_rest_share_one_generation(server, store):
    def new_key():
        return {"Idempotency-Key": uuid.uuid4().hex}

    with held_up(store, "The lighthouse at Selden was painted white.") as text:
        answers = server.post_at_once("/analyses", [{"text": text}] * 100, new_key)
    run_ids = [answer.json()["run_id"] for answer in answers if answer.status_code == 202]
    refusals = {(a.status_code, a.headers.get("Retry-After")) for a in answers if a.is_error}
    assert (len(run_ids), refusals) == (MAX_IN_FLIGHT, {(429, "5")})
    assert {server.ended(run_id)["status"] for run_id in run_ids} == {"complete"}
    assert sum(Meter(store, run_id).usage().model_calls for run_id in run_ids) == 1
    assert server.ended(server.start("/analyses", text=text))["report"]["reused"] is True


def test_a_kill_loses_nothing_and_fails_only_the_dead_servers_runs(server, shared_home, store):
    command_line_run = open_run(store, new_run("check", "https://news.example/"))
    with held_up(store, "The ferry to Marrow Island is late.") as text:
        other_servers_run = server.start("/analyses", text=text)
        with serving(shared_home) as killed:
            finished = killed.ended(killed.start("/analyses", text="The quay was rebuilt."))
            interrupted = killed.start("/checks", text=text)
            killed.process.send_signal(signal.SIGKILL)
        assert run_state(store, interrupted).status == "running"

        with serving(shared_home) as restarted:
            assert restarted.run(finished["run_id"]) == finished
            analysis = finished["report"]["analysis"]
            assert restarted.http.get(f"/analyses/{analysis['urlHash']}").json() == analysis
            assert restarted.run(interrupted)["error"]["type"] == "Interrupted"
            assert breaches(restarted.http.get(f"/runs/{interrupted}/trace").iter_lines()) == []
            assert restarted.run(other_servers_run)["status"] == "running"
            assert restarted.run(command_line_run.run_id)["status"] == "running"
    assert server.ended(other_servers_run)["status"] == "complete"


def test_ctrl_c_ends_the_runs_in_flight_and_exits_cleanly(shared_home, store):
    with (
        held_up(store, "The market moves to the Old Quay.") as text,
        serving(shared_home) as server,
    ):
        run_id = server.start("/checks", text=text)
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.errors.read_text()
    assert run_state(store, run_id).error.type == "Interrupted"


def test_a_busy_port_is_named_with_the_option_that_chooses_another(monkeypatch):
    monkeypatch.setenv("CROSSCHECK_EVIDENCE", EVIDENCE[1])
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = CliRunner().invoke(main, ["serve", "--port", port, *EVIDENCE])
    assert result.exit_code == 2
    assert f"Port {port} cannot be used: Address already in use. Choose another" in result.stderr


def test_without_the_extra_the_error_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "werkzeug", None)
    result = CliRunner().invoke(main, ["serve", *EVIDENCE])
    assert result.exit_code == 2
    assert "pip install '.[serve]'" in result.stderr


def test_an_upload_is_fused_and_one_that_was_not_offered_is_refused(server):
    offer = server.http.post("/uploads").json()
    file = {"file": (CHECKLISTS / "food-safety.csv").read_bytes()}
    stray = server.http.post(offer["url"], data={"key": "../stray"}, files=file)
    assert (stray.status_code, "not offered" in stray.text) == (400, True)
    server.http.post(offer["url"], data=offer["fields"], files=file).raise_for_status()
    run_id = server.start(
        "/fusions",
        doc1={"name": "a.csv", "upload_id": offer["upload_id"]},
        doc2={"name": "b.json", "text": (CHECKLISTS / "supplier-code.json").read_text("utf-8")},
    )
    assert server.ended(run_id)["report"]["summary"]["fusable_pairs"] > 0
