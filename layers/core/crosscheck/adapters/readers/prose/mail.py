"""An e-mail's own text, and its attachments as they are."""

import re
from collections.abc import Iterator
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage, MIMEPart
from typing import Any

from crosscheck.adapters.readers.files import decode
from crosscheck.adapters.readers.prose.blocks import Block, Reading, one_line
from crosscheck.adapters.readers.prose.html import all_text, parse_html
from crosscheck.errors import CrosscheckError, InputError, LimitError
from crosscheck.factcheck.article.text import unwrapped

MAX_ATTACHMENTS = 200
# The parser is slow with each line and each part. Attachments of 40 MB fill this many lines.
MAX_MAIL_LINES = 700_000
MAX_BOUNDARIES = 10_000

# Gateways may pad a line with spaces. After these, they keep the parser from decoding a part.
_PADDING = re.compile(rb"(?im)(=|^content-transfer-encoding: *[\w-]+)[ \t]+$")


def read_eml(name: str, data: bytes, as_draft: bool = False) -> Reading:
    """A source keeps its sender, its date and the messages that it quotes. A draft does not."""
    data = data.removeprefix(b"\xef\xbb\xbf").lstrip().replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if data.count(b"\n") > MAX_MAIL_LINES:
        raise LimitError(f"{name} has more than {MAX_MAIL_LINES:,} lines, the limit.")
    typed = data.lower().count(b"\ncontent-type:")
    if typed > 2 * MAX_ATTACHMENTS or data.count(b"\n--") > MAX_BOUNDARIES:
        raise LimitError(f"{name} has more than {MAX_ATTACHMENTS} attachments, the limit.")
    try:
        message = message_from_bytes(_PADDING.sub(rb"\1", data), policy=policy.default)
        if not any(header in message for header in ("from", "to", "subject")):
            raise InputError(f"{name} is not an e-mail, as its name says.")
        draft = _reading(name, message, as_draft=True)
        if as_draft:
            return draft
        source = _with_heading(_reading(name, message, as_draft=False), message)
        return replace(source, as_draft=draft.draft_text)
    except CrosscheckError:
        raise
    except Exception as error:  # A damaged header makes the parser raise errors of any type.
        raise InputError(f"{name} is a damaged e-mail.") from error


def _reading(name: str, message: EmailMessage, as_draft: bool) -> Reading:
    body = message.get_body(("html", "plain") if as_draft else ("plain", "html"))
    blocks = _body(name, body, as_draft) if body else []
    subject = one_line(message.get("subject", ""))
    return Reading(tuple(blocks), subject, attachments=tuple(_attachments(message, body)))


def _with_heading(reading: Reading, message: EmailMessage) -> Reading:
    senders = getattr(message["from"], "addresses", ())
    sender = ", ".join(each.display_name or each.addr_spec for each in senders) or "someone"
    day = getattr(message["date"], "datetime", None)
    sent = f", sent on {day:%A} {day.day} {day:%B %Y}" if day else ""
    blocks = (Block(f"E-mail from {sender}{sent}: {reading.title}"), *reading.blocks)
    return replace(reading, blocks=blocks, title=f"E-mail from {sender}: {reading.title}")


def _body(name: str, body: Any, as_draft: bool) -> list[Block]:
    named = body.get_content_charset() not in (None, "us-ascii")
    text = body.get_content() if named else decode(body.get_payload(decode=True), name)
    if body.get_content_subtype() == "html":
        tree = parse_html(text)
        for quoted in tree.xpath("//*[@type='cite' or contains(@class, 'gmail_quote')]") * as_draft:
            quoted.drop_tree()
        return all_text(tree)
    text = "\n".join(text.splitlines())
    if as_draft:
        text = re.sub(r"(?m)^(.*:\n+)?>.*$", "", re.split(r"(?m)^-- $", text)[0])
    text = re.sub(r"(?m)^[> ]*> ?", "", text)
    if str(body.get_param("format")).lower() == "flowed":
        text = text.replace(" \n", "" if body.get_param("delsp") == "yes" else " ")
    return [Block(line) for line in unwrapped(text).split("\n") if line]


def _attachments(part: Any, body: MIMEPart | None) -> Iterator[tuple[str, bytes]]:
    if part.get_content_type() == "message/rfc822":
        yield part.get_filename() or "forwarded.eml", part.get_payload(0).as_bytes()
    elif part.is_multipart():
        for child in part.iter_parts():
            yield from _attachments(child, body)
    elif part is not body and (part.get_filename() or part.get_content_maintype() != "text"):
        name = part.get_filename() or f"attachment.{part.get_content_subtype()}"
        yield name, part.get_payload(decode=True) or b""
