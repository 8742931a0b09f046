"""The bodies of requests and answers. Their docstrings appear in the OpenAPI document."""

from typing import Annotated, Generic, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, model_validator

from crosscheck.record import Record
from crosscheck.runtime.model import EndStatus, Failure

R = TypeVar("R", bound=Record)


class Message(Record):
    model_config = ConfigDict(use_attribute_docstrings=True)


class ArticleRequest(Message):
    """Either `url` or `text`."""

    url: str | None = None
    """A public http or https address. It is never read as a path."""
    text: str | None = None
    """Plain text, which is filed under its own hash."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.url is None) == (self.text is None):
            raise ValueError("give either url or text")
        return self


class ChecklistFile(Message):
    """A name, and one of `text`, `base64` and `upload_id`."""

    name: str = Field(min_length=1, max_length=255)
    """Its ending names the format: .json, .csv, .xlsx or .pdf."""
    text: str | None = None
    base64: str | None = None
    upload_id: Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")] | None = None

    @model_validator(mode="after")
    def _has_one_content(self) -> Self:
        if [self.text, self.base64, self.upload_id].count(None) != 2:
            raise ValueError("give one of text, base64 and upload_id")
        return self


class Accepted(Message):
    run_id: str
    status: EndStatus | Literal["running"]
    """`running`, unless this repeats a request whose run has ended."""


class Upload(Message):
    """POST a multipart form to `url`: each of `fields`, and last the file as `file`."""

    upload_id: str
    url: str
    fields: dict[str, str]
    max_bytes: int


class Listing(Message, Generic[R]):
    items: tuple[R, ...]
    """Newest first."""
    cursor: str | None
    """Pass it as `cursor` for the next page. Null on the last."""


class Problem(Message):
    """The body of every answer with a status of 400 or above."""

    error: Failure
