"""A reply's shape, as a JSON Schema that every provider takes and as a sketch for the prompt."""

import json
from functools import cache

from crosscheck.adapters.providers.transport import Schema
from crosscheck.record import Record


@cache
def strict_schema(reply: type[Record], closed: bool = True) -> Schema:
    """Every property is required, and there is no `$ref`, bound or null.

    OpenAI wants the first, llama.cpp breaks on nested references, and Bedrock refuses bounds.
    The reply is held to its bounds when it is read.
    """
    full = reply.model_json_schema()

    def plain(node: Schema) -> Schema:
        if "$ref" in node:
            return plain(full["$defs"][node["$ref"].rpartition("/")[2]])
        if "anyOf" in node:
            return plain(node["anyOf"][0])
        if node["type"] == "array":
            return {"type": "array", "items": plain(node["items"])}
        if node["type"] == "object":
            properties = {name: plain(value) for name, value in node["properties"].items()}
            whole = {"type": "object", "properties": properties, "required": list(properties)}
            return whole | ({"additionalProperties": False} if closed else {})
        return {name: node[name] for name in ("type", "enum") if name in node}

    return plain(full)


def sketch(schema: Schema) -> str:
    """Some servers enforce a schema without showing it to the model, and some take none."""
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if schema["type"] == "array":
        return f"[{sketch(schema['items'])}, ...]"
    if schema["type"] == "object":
        fields = (f'"{name}": {sketch(value)}' for name, value in schema["properties"].items())
        return "{" + ", ".join(fields) + "}"
    return str(schema["type"])
