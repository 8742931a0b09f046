"""Builds the ports of a fusion."""

import hashlib

from crosscheck.adapters.providers.fusion.engine import RemoteFusionEngine
from crosscheck.adapters.settings import Settings
from crosscheck.fronts.wiring.engines import build_engine
from crosscheck.fusion.local.engine import LocalFusionEngine
from crosscheck.fusion.ports import FusionServices
from crosscheck.runtime.services import Services


def fusion_services(settings: Settings, services: Services) -> FusionServices:
    """Add a fusion's ports. No model is loaded and no service is called until a stage asks."""
    engine = build_engine(
        settings, services, lambda: LocalFusionEngine(services.meter), RemoteFusionEngine
    )
    judges = settings.engine, settings.embedding_model, settings.fallback, settings.prompts
    key = repr((*judges, settings.openai_base_url.get_secret_value()))
    digest = hashlib.sha256(key.encode()).hexdigest()
    return FusionServices(**vars(services), embedder=engine, judge=engine, engine_key=digest)
