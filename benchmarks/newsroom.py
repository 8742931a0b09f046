"""A made-up article of any length, with documents that support, contradict or ignore its facts."""

import json
import random
from pathlib import Path

from benchmarks.corpus import NAMES, THINGS

FACTS = (
    "The {thing} at {place} employs {number} people, according to the district council.",
    "{place} spent ${number} million on repairs to its {thing} in {year}, the auditor said.",
    "More than {number} households in {place} depend on the {thing}, which opened in {year}.",
    "A storm closed the {place} {thing} for {number} days in March {year}, records show.",
)
ASIDES = (
    "The council's reckless handling of the {thing} is a disgrace to {place}.",
    "The {thing} will probably bring new visitors to {place}.",
)


def write_case(folder: Path, words: int, longest: int) -> tuple[Path, Path]:
    """The article's file, and its evidence: a third of the facts agree and a third differ.

    The evidence is that of the `longest` article, so that only the article's length varies.
    """
    chance = random.Random(1)
    lines: list[str] = []
    documents = []
    written = 0
    while written < longest:
        details = {
            "place": chance.choice(NAMES),
            "thing": chance.choice(THINGS),
            "year": chance.randint(1990, 2025),
        }
        number, template = chance.randint(10, 400), chance.choice(FACTS * 2 + ASIDES)
        line = template.format(number=number, **details)
        if written < words:
            lines.append(line)
        written += len(line.split())
        stated = template.format(number=chance.choice((number, number // 3)), **details)
        if template in FACTS and chance.random() < 2 / 3:
            text = f"Inspectors visited {details['place']} for this report. {_reworded(stated)}"
            documents.append({"url": f"https://records.example/{len(documents)}", "text": text})
    article, evidence = folder / "article.txt", folder / "evidence.jsonl"
    article.write_text("\n".join(lines), encoding="utf-8")
    evidence.write_text("\n".join(map(json.dumps, documents)), encoding="utf-8")
    return article, evidence


def _reworded(fact: str) -> str:
    """A copy of the article would be no evidence for it."""
    changes = {
        ", according to the district council": "",
        ", the auditor said": "",
        ", records show": "",
        "employs": "has a staff of",
        "on repairs to": "to mend",
        "depend on": "use",
        "which opened": "built",
        "A storm closed": "Bad weather shut",
    }
    for old, new in changes.items():
        fact = fact.replace(old, new)
    return fact
