"""WebVTT and SRT captions as a transcript: each paragraph starts with its speaker, if known."""

import html
import io
import re
from collections.abc import Iterator
from typing import Any

from crosscheck.adapters.readers.files import decode
from crosscheck.adapters.readers.prose.blocks import Block, Reading, one_line
from crosscheck.errors import InputError, LimitError
from crosscheck.text.turns import speaker_label

# Two days of speech.
MAX_CAPTION_CHARS = 5_000_000
# A long turn gets a new time at the first full stop after this, or at twice this without one.
STRETCH_CHARS = 450

_VOICE = re.compile(r"<v(?:\.[^\s>]*)?\s+([^>]+)>")
_NEW_SPEAKER = re.compile(r"^(>>|[-–—](?![\d.]))\s*")
_SPOKEN_CUE = re.compile(r"(?m)^[\d:.,]+ *-+> *\d.*\n(?=.)")
_TAG = re.compile(r"</?[a-z\d][^<>]*>|\{\\[^{}]*\}")


def read_captions(name: str, data: bytes) -> Reading:
    blocks: list[Block] = []
    speaker, said, start, last = "", "", "", ""
    cues, lost = _cues(name, data)
    for time, line in _lines(cues):
        if line == last:  # Automatic captions show each line twice as they scroll.
            continue
        last, line = line, _NEW_SPEAKER.sub("", line)
        unnamed = line != last and (last.startswith(">>") or not line[:1].islower())
        label = speaker_label(line)
        turn = (label and label != speaker) or (unnamed and not label)
        full = len(said) > STRETCH_CHARS * (1 if said.endswith((".", "?", "!")) else 2)
        if said and (turn or full):
            blocks.append(Block(one_line(f"{speaker} {said}"), place=f"at {start}"))
            said = ""
        speaker, start = label if turn else speaker, start if said else time
        said += " " + line.removeprefix(label)
    blocks.append(Block(one_line(f"{speaker} {said}"), place=f"at {start}"))
    unread = (f"Malformed captions were not read: {lost:,}.",) * (lost > 0)
    return Reading(tuple(blocks), unread=unread)


def _cues(name: str, data: bytes) -> tuple[list[Any], int]:
    """Also return how many the parser passed over, which it does in silence."""
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    text = "\n".join(map(str.rstrip, decode(data, name).strip().splitlines()))
    if len(text) > MAX_CAPTION_CHARS:
        raise LimitError(f"{name} is past the limit of {MAX_CAPTION_CHARS:,} characters.")
    try:
        cues = webvtt.from_buffer(io.StringIO(text), "vtt" if text[:6] == "WEBVTT" else "srt")
    except (MalformedCaptionError, MalformedFileError) as error:
        raise InputError(f"{name} is not WebVTT or SRT, as its name says.") from error
    return cues.captions, len(_SPOKEN_CUE.findall(text)) - sum(bool(c.lines) for c in cues.captions)


def _lines(cues: list[Any]) -> Iterator[tuple[str, str]]:
    for cue in cues:
        for raw in cue.lines:
            if line := one_line(html.unescape(_TAG.sub("", _VOICE.sub(r"\1: ", raw)))):
                yield cue.start[:8], line
