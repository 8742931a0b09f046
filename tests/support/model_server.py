"""A stand-in model provider: OpenAI chat and embeddings, Bedrock Converse and InvokeModel.

    with ModelServer() as models:
        environment = models.environment("openai")  # or "bedrock"
        models.fail("rate_limit", task="audit")

The tasks are analyse, extract, gapfill, audit, judge and embed. A fault is a key of `ERRORS` or
`STOPS`, "invalid_json", "schema", "blank", "disconnect", a `Response`, or a function that is
given the well-formed reply and returns the one to send.
"""

import json

from tests.support import model_replies
from tests.support.stand_in import Response, StandIn

KEY = "sk-made-up-0123456789abcdef"
# Fault: status and code in OpenAI's dialect, then status and exception in Bedrock's.
ERRORS = {
    "auth": (401, "invalid_api_key", 403, "AccessDeniedException"),
    "bad_request": (400, "invalid_value", 400, "ValidationException"),
    "context": (400, "context_length_exceeded", 400, "ValidationException"),
    "quota": (429, "insufficient_quota", 400, "ServiceQuotaExceededException"),
    "rate_limit": (429, "rate_limit_exceeded", 429, "ThrottlingException"),
    "timeout": (408, "timeout", 408, "ModelTimeoutException"),
    "unavailable": (503, "server_error", 503, "ServiceUnavailableException"),
    "unknown_model": (404, "model_not_found", 404, "ResourceNotFoundException"),
}
# Fault: OpenAI's finish reason, then Bedrock's stop reason.
STOPS = {"truncation": ("length", "max_tokens"), "refusal": ("content_filter", "content_filtered")}
TEXTS = {"invalid_json": "I would rather talk about it.", "schema": '{"answer": 1}', "blank": "  "}


class ModelServer(StandIn):
    def environment(self, provider="openai", model="stand-in"):
        """The variables that point Crosscheck here, with short waits between retries."""
        return {
            "CROSSCHECK_ENGINE": f"{provider}:{model}",
            "CROSSCHECK_RETRY_SECONDS": "0.01",
            "OPENAI_BASE_URL": f"{self.url}/v1",
            "OPENAI_API_KEY": KEY,
            "AWS_ENDPOINT_URL_BEDROCK_RUNTIME": self.url,
        }

    def task_of(self, call):
        return model_replies.task_of(prompt_of(call)) if "messages" in call.body else "embed"

    def respond(self, call, fault):
        if fault == "disconnect":
            return Response(0)
        if fault in ERRORS:
            return _error(call, fault)
        if call.task == "embed":
            return Response(body=_embeddings(call.body))
        reply = model_replies.reply_to(prompt_of(call))
        reply = fault(reply) if callable(fault) else TEXTS.get(fault, reply)
        text = reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False)
        text = text[: len(text) // 2] if fault in STOPS else text
        tokens = len(json.dumps(call.body)) // 4, len(text) // 4
        dialect = _converse if _is_bedrock(call) else _completion
        return Response(body=dialect(call.body, text, STOPS.get(fault), *tokens))


def prompt_of(call):
    """The user message of a chat call."""
    content = call.body["messages"][-1]["content"]
    return content if isinstance(content, str) else content[0]["text"]


def instructions_of(call):
    system = call.body.get("system")
    return system[0]["text"] if system else call.body["messages"][0]["content"]


def _is_bedrock(call):
    return call.path.startswith("/model/")


def _error(call, fault):
    status, code, bedrock_status, exception = ERRORS[fault]
    message = "Input is too long for requested model." if fault == "context" else f"Made-up {code}."
    if _is_bedrock(call):
        return Response(bedrock_status, {"message": message}, {"x-amzn-ErrorType": exception})
    # Like some real servers, it repeats the key that it was sent.
    message += f" You sent {call.headers.get('authorization')}."
    return Response(status, {"error": {"message": message, "type": code, "code": code}})


def _completion(request, text, stop, read, written):
    message = {"role": "assistant", "content": text, "refusal": None}
    return {
        "object": "chat.completion",
        "model": request["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": stop[0] if stop else "stop"}],
        "usage": {"prompt_tokens": read, "completion_tokens": written},
    }


def _converse(request, text, stop, read, written):
    content, reason = {"text": text}, "end_turn"
    if "toolConfig" in request and text.startswith("{") and not stop:
        name = request["toolConfig"]["tools"][0]["toolSpec"]["name"]
        content = {"toolUse": {"toolUseId": "t1", "name": name, "input": json.loads(text)}}
        reason = "tool_use"
    thinking = {"reasoningContent": {"reasoningText": {"text": 'Perhaps {"a": 1}.'}}}
    return {
        "output": {"message": {"role": "assistant", "content": [thinking, content]}},
        "stopReason": stop[1] if stop else reason,
        "usage": {"inputTokens": read, "outputTokens": written, "totalTokens": read + written},
        "metrics": {"latencyMs": 1},
    }


def _embeddings(request):
    if "inputText" in request:
        text = request["inputText"]
        return {"embedding": model_replies.vector(text), "inputTextTokenCount": len(text) // 4}
    if "texts" in request:
        return {"embeddings": [model_replies.vector(text) for text in request["texts"]]}
    data = [
        {"index": index, "embedding": model_replies.vector(text)}
        for index, text in enumerate(request["input"])
    ]
    # The index says which text a vector belongs to; the order does not.
    return {"data": data[::-1], "usage": {"prompt_tokens": len("".join(request["input"])) // 4}}
