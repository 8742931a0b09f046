"""Starts a fusion when S3 reports an upload, and writes its results when the run has ended."""

from urllib.parse import unquote_plus

from pydantic import AliasPath, BaseModel, Field

from crosscheck.adapters.aws.settings import AwsSettings
from crosscheck.errors import SettingsError
from crosscheck.fronts.handlers.environment import current_store
from crosscheck.fronts.handlers.upload_folders import Uploads, folder_of


class _Created(BaseModel):
    encoded_key: str = Field(validation_alias=AliasPath("s3", "object", "key"))


class _Event(BaseModel):
    """S3 sends records, and the state machine a run."""

    records: tuple[_Created, ...] = Field(default=(), alias="Records")
    run_id: str | None = None


def handler(event: object, _context: object) -> dict[str, object]:
    given, settings = _Event.model_validate(event), AwsSettings.from_environment()
    if settings.bucket is None:
        raise SettingsError("CROSSCHECK_BUCKET is not set.")
    uploads = Uploads(current_store(), settings.bucket, settings.run_timeout_seconds)
    if given.run_id:
        uploads.publish(given.run_id)
        return {"run_id": given.run_id}
    folders = {folder_of(unquote_plus(record.encoded_key)) for record in given.records}
    started = (uploads.start(folder) for folder in folders if folder)
    return {"run_ids": sorted(filter(None, started))}
