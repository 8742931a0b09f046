"""API Gateway's part on one machine: from HTTP to the handler's event, and back."""

import base64
import json
import threading
from http import HTTPStatus
from typing import Any

from werkzeug.exceptions import ClientDisconnected
from werkzeug.wrappers import Request, Response

from crosscheck.api.answers import ForbiddenError, error_answer
from crosscheck.api.app import check_body_size
from crosscheck.api.bucket import MAX_BODY_BYTES
from crosscheck.errors import CrosscheckError, InputError
from crosscheck.handlers.api import handler
from crosscheck.stack.flights import Flights


class Gateway:
    """There is no API key here, so it answers only this machine's programs and its own page."""

    def __init__(self, port: int, flights: Flights) -> None:
        suffix = "" if port == 80 else f":{port}"
        self._hosts = (f"127.0.0.1{suffix}", f"localhost{suffix}")
        self._flights = flights
        self._handling = threading.Lock()
        # One body in memory at a time, and no two runs admitted to the same free place.
        self._posting = threading.Lock()

    def answer(self, request: Request) -> Response:
        try:
            self._refuse_strangers(request)
            return self._post(request) if request.method == "POST" else self._invoke(request, b"")
        except CrosscheckError as error:
            refusal = error_answer(error)
            return Response(refusal.body, refusal.status_code, refusal.headers)

    def _refuse_strangers(self, request: Request) -> None:
        # A site can point its own name at 127.0.0.1, but cannot change the Host that is sent.
        host = request.headers.get("Host", "").lower()
        if host not in self._hosts:
            raise ForbiddenError(f"This server answers only as {' or '.join(self._hosts)}.")
        own_origin = request.headers.get("Origin") in (None, f"http://{host}")
        own_site = request.headers.get("Sec-Fetch-Site") in (None, "none", "same-origin")
        if not (own_origin and own_site):
            raise ForbiddenError(
                f"Other sites' pages may not use this server. Type http://{host}/ into the browser."
            )

    def _post(self, request: Request) -> Response:
        check_body_size(request.content_length or 0)
        with self._posting:
            body = _read_body(request)
            self._flights.make_room()
            response = self._invoke(request, body)
            if response.status_code == HTTPStatus.ACCEPTED:
                self._flights.follow(json.loads(response.data)["run_id"])
            return response

    def _invoke(self, request: Request, body: bytes) -> Response:
        with self._handling:
            return response_of(handler(proxy_event(request, body), None))


def _read_body(request: Request) -> bytes:
    # A chunked body states no length. One byte too many is enough for the handler to refuse it.
    request.max_content_length = MAX_BODY_BYTES + 1
    try:
        return request.get_data()
    except ClientDisconnected:
        raise InputError("The body stopped before its stated length.") from None


def proxy_event(request: Request, body: bytes) -> dict[str, Any]:
    return {
        "httpMethod": "GET" if request.method == "HEAD" else request.method,
        "path": request.path,
        "headers": dict(request.headers),
        "queryStringParameters": request.args.to_dict(),
        "requestContext": {"path": request.root_path + request.path},
        "body": base64.b64encode(body).decode(),
        "isBase64Encoded": True,
    }


def response_of(result: dict[str, Any]) -> Response:
    body = base64.b64decode(result["body"]) if result["isBase64Encoded"] else result["body"]
    return Response(body, result["statusCode"], result["multiValueHeaders"])
