"""The files of a request."""

import base64

from crosscheck.errors import InputError
from crosscheck.fronts.api.backend import Backend
from crosscheck.fronts.api.schemas import RequestFile


def content_of(backend: Backend, file: RequestFile, max_bytes: int) -> bytes:
    if file.upload_id is not None:
        return backend.transfers.uploaded(file.upload_id, max_bytes)
    if file.base64 is None:
        return (file.text or "").encode()
    try:
        # The `base64` command wraps its lines.
        return base64.b64decode("".join(file.base64.split()), validate=True)
    except ValueError:
        raise InputError(f"{file.name}: its base64 field is not valid base64.") from None
