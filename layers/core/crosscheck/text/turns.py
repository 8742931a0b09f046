"""The label that opens a turn of a transcript."""

import re

_NAMED = re.compile(r"[^\W\d_][\w .,'’()-]{0,60}:(?= |$)")
_CAPITALS = re.compile(
    r"(?:(?:MRS?|MS|DR)\. )?(?:[A-ZÀ-Ý][A-ZÀ-Ý'’-]{1,20} ?){1,4}(?<=\w{3})\.(?= )"
)
_PARTICLES = frozenset(("al", "bin", "da", "de", "del", "der", "di", "la", "le", "van", "von"))


def speaker_label(line: str) -> str:
    """Return "Ilse Varn:" or "CHAIR VARN." if the line starts so, else nothing."""
    found = _CAPITALS.match(line) or _NAMED.match(line)
    label = found[0] if found else ""
    return "" if any(w[0].islower() and w not in _PARTICLES for w in label.split()) else label
