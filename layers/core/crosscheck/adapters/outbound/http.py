"""One JSON request to a provider, with limits on time and size.

httpx is imported by the first call: most stages are given a source that they never search.
"""

import json
import logging
import threading
import time
from collections.abc import Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from pydantic import BaseModel, JsonValue, ValidationError

from crosscheck.adapters.outbound.failure import CallError, quoted, status_kind
from crosscheck.adapters.outbound.retries import retry_after
from crosscheck.runtime.concurrency import interruptibly

if TYPE_CHECKING:
    import httpx

M = TypeVar("M", bound=BaseModel)

# The largest reply is a batch of embeddings, at about 7 MB.
MAX_REPLY_BYTES = 32 * 2**20
CONNECT_SECONDS = 10

# httpx logs the whole URL of each request, and httpcore each reply's headers. Either can hold a
# key, so they are silent while one of our calls is in flight.
_calling: ContextVar[bool] = ContextVar("calling", default=False)
for _name in ("httpx", "httpcore.http11"):
    logging.getLogger(_name).addFilter(lambda _: not _calling.get())
_creating = threading.Lock()


@dataclass(frozen=True)
class Endpoint:
    name: str
    """How messages refer to it."""
    url: str = field(repr=False)
    setting: str
    """The variable that holds its address."""
    headers: Mapping[str, str] = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)
    timeout_seconds: float
    timeout_advice: str = "Try again later."

    def send(self, body: JsonValue = None, params: Mapping[str, str] | None = None) -> "Response":
        """POST `body`, or GET with `params`. Any status is a response; no answer is an error."""
        import httpx

        token = _calling.set(True)
        try:
            return interruptibly(lambda: self._exchange(body, params))
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            message = f"{self.name} gave no answer within {self.timeout_seconds:g} seconds."
            raise CallError(f"{message} {self.timeout_advice}", "timeout") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:  # Its text may hold the URL.
            message = f"{self.name} could not be reached ({type(error).__name__})."
            raise CallError(f"{message} Check {self.setting}.", "unavailable") from None
        finally:
            _calling.reset(token)

    def _exchange(self, body: JsonValue, params: Mapping[str, str] | None) -> "Response":
        import httpx

        deadline = time.monotonic() + self.timeout_seconds
        timeout = httpx.Timeout(self.timeout_seconds, connect=CONNECT_SECONDS)
        method = "GET" if body is None else "POST"
        with _creating:
            client = _client()
        with client.stream(
            method, self.url, json=body, params=params, headers=self.headers, timeout=timeout
        ) as response:
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if time.monotonic() > deadline:  # Some servers send white space while they stall.
                    raise httpx.ReadTimeout("")
                if len(data) > MAX_REPLY_BYTES:
                    message = f"{self.name} sent more than {MAX_REPLY_BYTES // 2**20} MiB."
                    raise CallError(f"{message} Check {self.setting}.", "bad_request")
        return Response(self, response.status_code, bytes(data), retry_after(response.headers))


@dataclass(frozen=True)
class Response:
    endpoint: Endpoint
    status: int
    data: bytes = field(repr=False)
    retry_after: float | None

    def parsed(self, model: type[M]) -> M:
        try:
            return model.model_validate_json(self.data)
        except ValidationError:  # A gateway may send its provider's error with HTTP 200.
            endpoint = self.endpoint
            message = f"{endpoint.name} did not answer as its API does. Check {endpoint.setting}."
            said = quoted(self._message(), endpoint.secrets)
            raise CallError(message + said, "unavailable") from None

    def error(self, advice: str) -> CallError:
        """The failure that the status stands for. A refused key is often echoed in part."""
        kind = status_kind(self.status)
        said = "" if kind == "auth" else quoted(self._message(), self.endpoint.secrets)
        message = f"{self.endpoint.name} answered HTTP {self.status}. {advice}{said}"
        return CallError(message, kind, self.retry_after)

    def _message(self) -> str:
        """Providers nest it in several ways, under these names and in lists."""
        try:
            found = json.loads(self.data)
        except (ValueError, RecursionError):
            return ""
        for name in ("detail", "error", "message"):
            if isinstance(found, list) and found:
                found = found[0]
            if isinstance(found, dict):
                found = found.get(name, found)
        return found if isinstance(found, str) else ""


@cache
def _client() -> "httpx.Client":
    """Shared by every run, so that connections are too. It follows no redirect."""
    import httpx

    try:
        return httpx.Client(limits=httpx.Limits(max_connections=None, max_keepalive_connections=64))
    except (ImportError, OSError, ValueError, httpx.InvalidURL) as error:  # It may quote a login.
        raise CallError(
            f"No connection can be set up ({type(error).__name__}). Check that HTTPS_PROXY,"
            " HTTP_PROXY and ALL_PROXY name HTTP proxies, and SSL_CERT_FILE a file that exists.",
            "bad_request",
        ) from None
