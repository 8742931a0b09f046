"""Acts on an upload that S3 reports, and writes a fusion's files when its run has ended."""

from urllib.parse import unquote_plus

from pydantic import AliasPath, BaseModel, Field

from crosscheck.adapters.aws.settings import AwsSettings
from crosscheck.errors import SettingsError
from crosscheck.fronts.handlers.environment import current_store
from crosscheck.fronts.handlers.upload_files import ANSWERS, UploadFolder, place_of
from crosscheck.fronts.handlers.upload_folders import Uploads, report_results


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
    places = {place_of(unquote_plus(record.encoded_key)) for record in given.records}
    started = set()
    for name, role in filter(None, places):
        if role == ANSWERS:
            report_results(UploadFolder(settings.bucket, name))
        else:
            started.add(uploads.start(name, role))
    return {"run_ids": sorted(filter(None, started))}
