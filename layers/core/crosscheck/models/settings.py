"""Where the models are kept, and how much of the machine they may use."""

import os
from pathlib import Path

from platformdirs import user_cache_path
from pydantic import Field

from crosscheck.runtime.environment import EnvironmentSettings

# Each thread holds one pass in memory. Four keep a check within 1.5 GB.
MOST_DEFAULT_THREADS = 4


class ModelSettings(EnvironmentSettings):
    models: Path = Field(default_factory=lambda: user_cache_path("crosscheck") / "models")
    threads: int = Field(default=min(os.cpu_count() or 1, MOST_DEFAULT_THREADS), ge=1, le=64)
