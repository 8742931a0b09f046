"""Whether a source speaks of the same things as a statement. The stance model assumes so."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

from crosscheck.factcheck.local.audit.cues import audit_cues, opposites
from crosscheck.factcheck.local.reading.phrases import cues
from crosscheck.text.dates import dates, years
from crosscheck.text.names import names
from crosscheck.text.quantities import Comparison, compare_quantities, quantities
from crosscheck.text.sentences import sentences
from crosscheck.text.vocabulary import aliases
from crosscheck.text.words import stems

# Two texts that share this much, names, dates and figures aside, tell of one event.
SAME_EVENT = 0.7
# "A plant" may be any of several, unless this many words describe it.
DISTINCTIVE_WORDS = 5

_CLAUSE_END = re.compile(r"; |, (?:and|but|while|against) ")


@dataclass(frozen=True)
class Overlap:
    statement: str
    premise: str
    """What the model reads."""
    whole: str
    """The source that the premise was taken from, with its title."""

    @cached_property
    def coverage(self) -> float:
        """The share of the statement's terms that the premise holds."""
        terms = _terms(self.statement)
        return len(terms & _terms(self.premise)) / max(len(terms), 1)

    @cached_property
    def names_found(self) -> dict[str, bool]:
        """Each of the statement's names, in order, and whether the source has it."""
        named = names(self.statement, guess=False)
        return {name.text: mentions(self.whole, [name.text]) for name in named}

    @cached_property
    def other_name(self) -> bool:
        """The source lacks one of the statement's names, and the premise has one in its place."""
        theirs = (name.text for name in names(self.premise))
        lacking = not all(self.names_found.values())
        return lacking and any(not mentions(self.statement, [name]) for name in theirs)

    @cached_property
    def other_years(self) -> bool:
        """Both give years, and none in common."""
        claimed, given = years(self.statement), years(self.premise)
        return bool(claimed and given and claimed.isdisjoint(given))

    @cached_property
    def figures(self) -> Comparison | None:
        """None if the statement has no figure."""
        counted = quantities(self.statement)
        return compare_quantities(self.statement, self.premise) if counted else None

    @cached_property
    def figure_is_of_another(self) -> bool:
        """The premise has the statement's figure, and gives another where it is closest to it."""
        if self.figures != "agree":
            return False
        clauses = [part for s in sentences(self.premise) for part in _CLAUSE_END.split(s.text)]
        wanted = _terms(self.statement) - _terms(" ".join(self._counted))
        closest = max(clauses, key=lambda clause: len(wanted & _terms(clause)))
        return compare_quantities(self.statement, closest) == "differ"

    @cached_property
    def same_event(self) -> bool:
        """The plain words agree so well that another name or date is a contradiction."""
        spans = [*names(self.statement, guess=False), *dates(self.statement)]
        particulars = [*self._counted, *(span.text for span in spans)]
        plain = _terms(self.statement) - _terms(" ".join(particulars))
        vague = audit_cues("indefinite").find(self.statement) and len(plain) < DISTINCTIVE_WORDS
        return not vague and len(plain & _terms(self.premise)) >= SAME_EVENT * len(plain) > 0

    @cached_property
    def opposite_word(self) -> bool:
        """One says "rose" where the other says "fell"."""
        ours, theirs = _terms(self.statement), _terms(self.premise)
        return any(
            ours & one and theirs & other and not ours & other
            for pair in opposites()
            for one, other in (pair, pair[::-1])
        )

    @property
    def _counted(self) -> list[str]:
        return [quantity.span.text for quantity in quantities(self.statement)]


def is_negated(text: str) -> bool:
    return bool(cues("negation").find(text) or audit_cues("debunking").find(text))


def mentions(text: str, wanted: Sequence[str]) -> bool:
    """Any of the names: in full, by an alias, or shortened, as a surname is."""
    present = _terms(text)
    shortened = [_terms(name.text) for name in names(text)]
    for name in map(_terms, wanted):
        spellings = _aliases().get(name, [name])
        if any(s <= present for s in spellings) or any(s and s < name for s in shortened):
            return True
    return False


def _terms(text: str) -> frozenset[str]:
    # "US" and "U.S." would be lost as stop words.
    return frozenset(stems(re.sub(r"\bU\.?S\b", "USA", text)))


@cache
def _aliases() -> dict[frozenset[str], list[frozenset[str]]]:
    groups = [[terms for name in group if (terms := _terms(name))] for group in aliases()]
    return {terms: group for group in groups for terms in group}
