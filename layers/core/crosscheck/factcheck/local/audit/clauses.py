"""What one source says of a claim's clauses: the model's answer, where code sees a reason."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from crosscheck.factcheck.audit.labels import AuditCase, Finding
from crosscheck.factcheck.audit.sightings import sightings
from crosscheck.factcheck.audit.tables import told
from crosscheck.factcheck.local.audit.cues import has_opposite, is_negated
from crosscheck.factcheck.local.audit.readers import bears_out, contradicts, read
from crosscheck.factcheck.local.audit.statement import statement_of
from crosscheck.factcheck.local.audit.subjects import share_of
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.search.packing import packed
from crosscheck.text.lines import closest, lines
from crosscheck.text.mentions import differs_in_time

# With less of a statement's terms, a source is not read for it.
LEAST_SHARE = 0.3
LEAST_CLAUSE_SHARE = 0.6
# With less of them in what it would read, the careful model is not worth its time.
CAREFUL_SHARE = 0.4
# The share of a clause's terms that a sentence needs to deny it: with a negation or an opposite
# word, and with neither.
OPPOSED_SHARE, SAME_WORDS = 0.4, 0.6
CLAUSE_CHARS = 500
ENTAILED = 0.5

_LEAD_IN = re.compile(
    r"(?:^| )\(?(?:(?:on|in|at|since|late|early|last|this) ){0,2}$", re.IGNORECASE
)


@dataclass(frozen=True)
class Reading:
    case: AuditCase
    source: Source
    differing: Sequence[Finding]
    decisive: bool
    """The verdict may turn on this reading, so it is worth the careful model."""

    def findings(self) -> list[Finding]:
        """Return the clauses that the source confirms, with their values, or one that it denies."""
        clauses = [n for n, fact in enumerate(self.case.facts) if fact.kind == "clause"]
        claim = self.case.claim.text
        whole = self._statement(0, len(claim))
        if not clauses or share_of(whole, self._titled(self.source.text)) < LEAST_SHARE:
            return []
        possible = [place for place in clauses if self._has_values(place)]
        if possible == clauses and self._bears_out(whole):
            return [found for place in clauses for found in self._confirmed(place)]
        if not self.differing and (denied := self._denied(clauses, whole)):
            return [denied]
        scores = {place: self._clause_score(place) for place in possible if clauses[1:]}
        passed = sorted((place for place in scores if scores[place] >= 0), key=scores.__getitem__)
        # Each part may be true of something else, and the whole was not borne out.
        passed = passed[1:] if len(passed) == len(clauses) else passed
        return [found for place in passed for found in self._confirmed(place)]

    @property
    def _only_words_differ(self) -> bool:
        """Values and quotations have checks of their own, which the models must not overrule."""
        quotes = any(fact.kind == "quote" for fact in self.case.facts)
        return not quotes and all(s.given for s in sightings(self.case, self.source).values())

    @cached_property
    def _premise(self) -> str:
        return self._titled(packed(self.case.claim.text, self._text))

    @cached_property
    def _text(self) -> str:
        """Return the source with a table cut down to the cells that the claim names.

        The model cannot tell columns apart, nor apply the unit in a heading.
        """
        seen = sightings(self.case, self.source).values()
        cells = [
            told(s.same.line, s.same.mention, s.claimed) for s in seen if s.in_table and s.same
        ]
        prose = [line.reading for line in lines(self.source.text) if not line.cells]
        return "\n".join([*cells, *prose]) if cells else self.source.text

    def _titled(self, text: str) -> str:
        """Return the text under its title, which says what "it" and "the company" are."""
        title = self.source.title.strip()
        if not re.search(r"[^\W\d]{3}", title):
            return text
        return f"{title} {text}" if title[-1] in ".?!" else f"{title}. {text}"

    def _has_values(self, clause: int) -> bool:
        """Return whether the source has each of the clause's values, or another in its place."""
        fact, swapped = self.case.facts[clause], {found.fact for found in self.differing}
        stated = self._statement(fact.start, fact.end)
        return all(
            seen.given or place in swapped
            for place, seen in sightings(self.case, self.source).items()
            if fact.start <= seen.claimed.start < fact.end and seen.claimed.text in stated
        )

    def _statement(self, start: int, end: int) -> str:
        """Return a stretch of the claim with the source's own values, and no date that it lacks.

        The model takes "$1.2 billion" and "$1,200 million" for a contradiction. Values have their
        own findings, so only the rest is asked.
        """
        text = self.case.claim.text[:end]
        swapped = {finding.fact: finding.found for finding in self.differing}
        for place, seen in reversed([*sightings(self.case, self.source).items()]):
            value = seen.claimed
            if not start <= value.start < end:
                continue
            before, after = text[: value.start], text[value.end :]
            if found := swapped.get(place):
                text = before + found + after
            elif value.is_quarter and seen.same and seen.given:
                text = before + seen.same.mention.text + after
            elif value.quantity and seen.same and seen.given and not seen.in_table:
                same = seen.same.mention
                if same.quantity and same.quantity.value == value.quantity.value:
                    text = (
                        before
                        + (same.text if value.quantity.unit == same.quantity.unit else value.text)
                        + after
                    )
            elif value.kind == "date" and (seen.by_dateline or not seen.present):
                text = _without_date(before, after) or text
        return statement_of(text[start:].rstrip(".") + ".")

    def _clause_score(self, clause: int) -> float:
        fact = self.case.facts[clause]
        stated = self._statement(fact.start, fact.end)
        premise = self._titled(packed(stated, self._text, CLAUSE_CHARS))
        if share_of(stated, premise) < LEAST_CLAUSE_SHARE or not self._may_bear(stated, premise):
            return -math.inf
        return read(premise, stated).entailment - ENTAILED

    def _bears_out(self, whole: str) -> bool:
        if not self._may_bear(whole, self._premise):
            return False
        if self.decisive and not self.differing:
            close = share_of(whole, self._premise) >= CAREFUL_SHARE
            return bears_out(self._premise, whole, careful=close)
        return read(self._premise, whole).entailment >= ENTAILED

    def _may_bear(self, statement: str, premise: str) -> bool:
        """The models overlook a "not", and take a question for its answer."""
        unmatched = is_negated(statement, plainly=True) and not is_negated(premise)
        return not unmatched and bool(closest(statement, self.source.text).terms)

    def _confirmed(self, clause: int) -> Iterator[Finding]:
        fact = self.case.facts[clause]
        sentence = closest(self.case.words_of(clause), self.source.text).text
        yield Finding(fact=clause, status="confirmed", sentence=sentence)
        for place, seen in sightings(self.case, self.source).items():
            value = seen.claimed
            if fact.start <= value.start < fact.end and seen.given:
                yield Finding(fact=place, status="confirmed", sentence=sentence)

    def _denied(self, clauses: Sequence[int], whole: str) -> Finding | None:
        """Return a clause that a sentence denies, opposes, or repeats with another word.

        The model also sees contradiction in a text that merely says something else.
        """
        for place in clauses:
            fact = self.case.facts[place]
            stated = self._statement(fact.start, fact.end)
            line = closest(stated, self.source.text)
            said = self._titled(line.reading)
            opposed = is_negated(line.text) != is_negated(stated) or has_opposite(stated, line.text)
            if not (line.terms and (opposed or self._only_words_differ)):
                continue
            same_thing = share_of(stated, said) >= (OPPOSED_SHARE if opposed else SAME_WORDS)
            if not same_thing or differs_in_time(self.case.claim.text, line.text):
                continue
            both = contradicts(said, stated) and contradicts(self._premise, whole)
            if both and contradicts(self._premise, whole, careful=True):
                return Finding(fact=place, status="different", sentence=line.text)
        return None


def _without_date(before: str, after: str) -> str | None:
    """Return the words around a date as a sentence, or None if they need it, as "Monday's vote"."""
    if after.startswith(("'", "’")):
        return None
    lead, rest = _LEAD_IN.sub("", before), after.removeprefix(")")
    return lead + rest if lead else rest.lstrip(", ")[:1].upper() + rest.lstrip(", ")[1:]
