"""What the stand-in providers share: a server on loopback that records calls and plays faults."""

import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit


@dataclass
class Call:
    path: str
    query: dict
    headers: dict
    body: dict
    task: str = ""
    started: float = field(default_factory=time.perf_counter)


@dataclass(frozen=True)
class Response:
    """`body` is sent as JSON, unless it is bytes. Status 0 closes the connection unanswered."""

    status: int = 200
    body: object = None
    headers: dict = field(default_factory=dict)
    delay: float = 0


@dataclass
class _Fault:
    fault: object
    times: int | None
    task: str | None
    after: int


class StandIn:
    """A context manager. A subclass names each call's task and answers it."""

    def __init__(self, latency=0.0):
        self.latency = latency
        self.calls = []
        self.most_at_once = 0
        self._at_once = 0
        self._faults = []
        self._lock = threading.Lock()
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.stand_in = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def fail(self, fault, *, times=1, task=None, after=0):
        """Play a named fault or a `Response`, `times` times (None: always), after `after` calls."""
        self._faults.append(_Fault(fault, times, task, after))

    def recover(self):
        self._faults.clear()

    def count(self, task=None):
        return sum(task in (None, call.task) for call in self.calls)

    def serve(self, call):
        call.task = self.task_of(call)
        with self._lock:
            self.calls.append(call)
            fault = self._next_fault(call.task)
            self._at_once += 1
            self.most_at_once = max(self.most_at_once, self._at_once)
        try:
            response = fault if isinstance(fault, Response) else self.respond(call, fault)
            time.sleep(max(0, call.started + self.latency + response.delay - time.perf_counter()))
            return response
        finally:
            with self._lock:
                self._at_once -= 1

    def _next_fault(self, task):
        for scripted in self._faults:
            if scripted.task not in (None, task) or scripted.times == 0:
                continue
            if scripted.after:
                scripted.after -= 1
                continue
            if scripted.times:
                scripted.times -= 1
            return scripted.fault
        return None


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):  # A client that timed out has gone.
            super().handle()

    def do_POST(self):
        target = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        query = dict(parse_qsl(target.query))
        call = Call(unquote(target.path), query, headers, json.loads(sent or "{}"))
        response = self.server.stand_in.serve(call)
        if not response.status:
            self.close_connection = True
            return
        body = response.body
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        self.send_response(response.status)
        usual = {"Content-Type": "application/json", "Content-Length": str(len(data))}
        for name, value in (usual | response.headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass
