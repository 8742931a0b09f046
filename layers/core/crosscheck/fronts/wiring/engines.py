"""Builds the chosen engine of either job, with its fallback."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, cast

from crosscheck.adapters.settings import Settings
from crosscheck.runtime.services import Services

if TYPE_CHECKING:
    from crosscheck.adapters.providers.caller import Caller
    from crosscheck.adapters.providers.transport import Transport


L = TypeVar("L")
R = TypeVar("R")


def build_engine(
    settings: Settings,
    services: Services,
    local: Callable[[], L],
    remote: Callable[["Caller", "Caller | None"], R],
) -> L | R:
    """`remote` is given the chat model, and the embedding model if there is one."""

    def chosen(choice: str, setting: str, embedding_model: str | None = None) -> L | R:
        if choice == "local":
            return local()
        embedder = None
        if embedding_model:
            embedding = f"{choice.partition(':')[0]}:{embedding_model}"
            embedder = build_caller(embedding, "CROSSCHECK_EMBEDDING_MODEL", settings, services)
        return remote(build_caller(choice, setting, settings, services), embedder)

    primary = chosen(settings.engine, "CROSSCHECK_ENGINE", settings.embedding_model)
    if settings.fallback is None:
        return primary
    from crosscheck.adapters.providers.fallback import FallbackEngine, Provider

    second = Provider(settings.fallback, chosen(settings.fallback, "CROSSCHECK_FALLBACK"))
    return cast("L | R", FallbackEngine(Provider(settings.engine, primary), second, services.trace))


def build_caller(choice: str, setting: str, settings: Settings, services: Services) -> "Caller":
    from crosscheck.adapters.providers.caller import Caller
    from crosscheck.adapters.providers.models import describe_model

    model = describe_model(choice, setting, settings)
    transport: Transport
    if model.provider == "bedrock":
        from crosscheck.adapters.providers.bedrock import BedrockTransport

        transport = BedrockTransport(model, settings)
    else:
        from crosscheck.adapters.providers.openai import OpenAiTransport

        transport = OpenAiTransport(model, settings)
    return Caller(model, transport, settings, services.meter, services.trace)
