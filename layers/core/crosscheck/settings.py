"""Every setting, typed, and read from the environment in one place."""

import os
from pathlib import Path
from typing import Self

from pydantic import AliasGenerator, ConfigDict, Field, ValidationError

from crosscheck.errors import SettingsError
from crosscheck.record import Record
from crosscheck.runs.model import Caps


class EnvironmentSettings(Record):
    """A field `some_name` is read from `CROSSCHECK_SOME_NAME`, unless it has an alias."""

    model_config = ConfigDict(
        extra="ignore",
        validate_by_name=True,
        hide_input_in_errors=True,
        alias_generator=AliasGenerator(validation_alias=lambda name: f"CROSSCHECK_{name.upper()}"),
    )

    @classmethod
    def from_environment(cls) -> Self:
        """An empty variable counts as unset, as a template's blank parameter does."""
        given = {name: value for name, value in os.environ.items() if value.strip()}
        try:
            return cls.model_validate(given, by_name=False)
        except ValidationError as error:
            problems = (f"{problem['loc'][0]}: {problem['msg']}." for problem in error.errors())
            raise SettingsError(" ".join(problems)) from None


class Settings(EnvironmentSettings):
    home: Path = Field(default_factory=lambda: Path.home() / ".crosscheck")
    table: str | None = None
    bucket: str | None = None
    """With a table and a bucket, the store is DynamoDB and S3 and `home` is not used."""

    engine: str = "local"
    fallback: str | None = None
    evidence: Path | None = None
    """The user's own documents."""
    concurrency: int = Field(default=8, ge=1, le=64)

    max_model_calls: int | None = Field(default=None, ge=0)
    max_tokens: int | None = Field(default=None, ge=0)
    max_search_credits: int | None = Field(default=None, ge=0)
    max_cost_usd: float | None = Field(default=None, ge=0)

    @property
    def caps(self) -> Caps:
        return Caps(
            model_calls=self.max_model_calls,
            tokens=self.max_tokens,
            search_credits=self.max_search_credits,
            cost_usd=self.max_cost_usd,
        )
