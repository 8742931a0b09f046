"""One cheap call to the store and to each configured service."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial

from crosscheck.adapters.providers.schema import strict_schema
from crosscheck.adapters.providers.transport import Prompt
from crosscheck.adapters.settings import Settings
from crosscheck.errors import CrosscheckError, StoreError
from crosscheck.factcheck.search.model import SearchRequest
from crosscheck.fronts import wiring
from crosscheck.fronts.wiring.documents import index_evidence
from crosscheck.fronts.wiring.engines import build_caller
from crosscheck.fronts.wiring.web import web_source
from crosscheck.record import Record
from crosscheck.runtime.concurrency import time_limit
from crosscheck.runtime.ledger import new_run
from crosscheck.runtime.services import Services
from crosscheck.runtime.store import Store

# Any reply shows that the model can be called, even one that is cut off.
REPLY_TOKENS = 64


class Diagnosis(Record):
    part: str
    ok: bool
    message: str
    """What was seen or, for a failure, its cause and cure."""


class _Ready(Record):
    ready: bool


def diagnose(settings: Settings) -> Iterator[Diagnosis]:
    """Try each part once. The services are metered in the store, so they wait for it to work."""
    yield (stored := _tried("Store", partial(_store, settings)))
    if not stored.ok:
        return
    store = wiring.build_store(settings)
    services = wiring.build_services(settings, store, new_run("check", "doctor"))
    for part, probe in _probes(settings, services):
        yield _tried(part, probe)
    for counters in ("usage", "calls"):
        store.delete(f"{counters}/{services.run.run_id}")


def _probes(settings: Settings, services: Services) -> Iterator[tuple[str, Callable[[], str]]]:
    engines = {"ENGINE": settings.engine, "FALLBACK": settings.fallback}
    for name, choice in engines.items():
        if choice:
            chat = partial(_chat, choice, f"CROSSCHECK_{name}", settings, services)
            yield f"{name.title()} {choice}", _local_models if choice == "local" else chat
    if settings.embedding_model and settings.engine != "local":
        yield f"Embeddings {settings.embedding_model}", partial(_embeddings, settings, services)
    if settings.evidence:
        yield "Your documents", partial(_documents, settings)
    for name in settings.web_searches:
        yield f"Search {name}", partial(_search, name, settings, services)


def _tried(part: str, probe: Callable[[], str]) -> Diagnosis:
    try:
        with time_limit(0):  # No wait for a second attempt.
            return Diagnosis(part=part, ok=True, message=probe())
    except CrosscheckError as error:
        return Diagnosis(part=part, ok=False, message=str(error))


def _store(settings: Settings) -> str:
    store: Store = wiring.build_store(settings)
    # Large enough to reach the bucket too.
    body = uuid.uuid4().hex * 1100
    store.put("doctor", "probe", body, keep_seconds=60)
    if store.get("doctor", "probe") != body:
        raise StoreError("The store did not give back what was written to it.")
    return "It can be written and read."


def _local_models() -> str:
    from crosscheck.models.catalogue import MODELS
    from crosscheck.models.runtime import run

    for model in MODELS:
        run(model, ["Ready."])
    return f"Its {len(MODELS)} models load and run."


def _chat(choice: str, setting: str, settings: Settings, services: Services) -> str:
    caller = build_caller(choice, setting, settings, services)
    schema = strict_schema(_Ready, caller.model.closed_schema)
    told = 'Reply with the JSON {"ready": true}.'
    prompt = Prompt("ready", told, "Ready?", schema, REPLY_TOKENS)
    caller.metered(partial(caller.transport.chat, prompt), told, REPLY_TOKENS)
    if caller.model.input_price is None:
        return "It answers. For a batch or a cap on cost, give its price in CROSSCHECK_MODEL_FILE."
    return "It answers."


def _embeddings(settings: Settings, services: Services) -> str:
    from crosscheck.adapters.providers.fusion.embeddings import embed

    choice = f"{settings.engine.partition(':')[0]}:{settings.embedding_model}"
    caller = build_caller(choice, "CROSSCHECK_EMBEDDING_MODEL", settings, services)
    return f"It answers with {embed(caller, ['Ready?']).shape[1]} dimensions."


def _documents(settings: Settings) -> str:
    index_evidence(settings)
    return "They are indexed."


def _search(name: str, settings: Settings, services: Services) -> str:
    request = SearchRequest(query="Earth", claim="Earth", max_results=1)
    web_source(name, settings, services).search(request)
    if name == "wikipedia" and not settings.contact:
        return "It answers. Set CROSSCHECK_CONTACT to your email address, or it may soon refuse."
    return "It answers."
