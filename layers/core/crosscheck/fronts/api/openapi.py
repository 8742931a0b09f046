"""The OpenAPI document."""

import json
from typing import Any

from aws_lambda_powertools.event_handler import APIGatewayRestResolver

from crosscheck.fronts.api.answers import JSON
from crosscheck.fronts.api.schemas import Problem

# Of the HTTP interface, not of the package.
VERSION = "1"


def operation(name: str, summary: str, gives: type | str, status: int = 200) -> dict[str, Any]:
    """The arguments that describe a route. `gives` is the answer's model, or its media type."""
    content = {gives: {}} if isinstance(gives, str) else {JSON: {"model": gives}}
    return {
        "operation_id": name,
        "summary": summary,
        "responses": {
            status: {"description": "Accepted" if status == 202 else "OK", "content": content},
            422: {"description": "An error", "content": {JSON: {"model": Problem}}},
        },
    }


def openapi_document(app: APIGatewayRestResolver) -> str:
    from aws_lambda_powertools.event_handler.openapi.models import APIKey, APIKeyIn, Server

    document = json.loads(
        app.get_openapi_json_schema(
            title="Crosscheck",
            version=VERSION,
            description="Check an article against evidence, or fuse two audit checklists.",
            servers=[Server(url=".", description="Wherever this document is served")],
            security_schemes={"apiKey": APIKey(name="x-api-key", in_=APIKeyIn.header)},
            security=[{"apiKey": []}],
        )
    )
    # Powertools files errors under 422 and describes its own shape. Ours is for every status.
    for path in document["paths"].values():
        for route in path.values():
            route["responses"]["default"] = route["responses"].pop("422")
    for name in ("HTTPValidationError", "ResponseValidationError", "ValidationError"):
        del document["components"]["schemas"][name]
    return json.dumps(document, indent=1, sort_keys=True) + "\n"
