"""The base of every group of settings, and the only reader of their variables."""

import os
from typing import Self

from pydantic import AliasGenerator, ConfigDict, ValidationError

from crosscheck.errors import SettingsError
from crosscheck.record import Record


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
            raise _refusal(error) from None

    def overruled(self, **arguments: object) -> Self:
        """With the arguments that are not None in place of the settings of those names."""
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            return self.model_validate(dict(self) | given)
        except ValidationError as error:
            raise _refusal(error) from None


def _refusal(error: ValidationError) -> SettingsError:
    return SettingsError(
        " ".join(f"{found['loc'][0]}: {found['msg']}." for found in error.errors())
    )
