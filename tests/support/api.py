"""The API's handler, called as API Gateway calls it under the stage `prod`."""

import json

from werkzeug.test import EnvironBuilder, TestResponse

from crosscheck.fronts.handlers.api import handler
from crosscheck.fronts.serve.gateway import proxy_event, response_of

# The most that Lambda lets a function return.
LAMBDA_BYTES = 6 * 2**20


def call(method, path, handler=handler, **request_arguments):
    builder = EnvironBuilder(path, "https://api.example/prod", method=method, **request_arguments)
    request = builder.get_request()
    event = proxy_event(request, request.get_data())
    event["multiValueHeaders"] = {name: [value] for name, value in event["headers"].items()}
    result = handler(event, None)
    assert len(json.dumps(result)) < LAMBDA_BYTES
    response = response_of(result)
    return TestResponse(response.response, response.status, response.headers, request)


def get(path, **request_arguments):
    return call("GET", path, **request_arguments)


def post(path, body=None, key=None):
    return call("POST", path, json=body, headers={"Idempotency-Key": key} if key else {})


def run_id_of(response):
    assert response.status_code == 202, response.text
    return response.json["run_id"]


def refusal(response):
    """The status and the message of an error, which must have the one shape."""
    assert response.json.keys() == {"error"}
    assert response.json["error"].keys() == {"type", "message"}
    return response.status_code, response.json["error"]["message"]
