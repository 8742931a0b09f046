"""What code verifies of an engine's labels, and adds to them, whichever engine it is."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from crosscheck.factcheck.audit.labels import (
    DIRECTNESS,
    AuditCase,
    ClaimAudit,
    EvidenceLabel,
    Finding,
)
from crosscheck.factcheck.audit.sightings import Sightings, sightings
from crosscheck.factcheck.quotes.check import check_quotations
from crosscheck.factcheck.search.model import Source
from crosscheck.factcheck.trace.events import LabelOverruled
from crosscheck.text.lines import closest
from crosscheck.text.mentions import mentions, relation
from crosscheck.text.verbatim import locate
from crosscheck.text.words import stems

# Of a label that rests on code alone: a quotation, or a table's cell.
CODE_CONFIDENCE = 0.95


def verified(audit: ClaimAudit, case: AuditCase) -> tuple[ClaimAudit, list[LabelOverruled]]:
    """Return the audit with at most one label for each real source, and what was overruled."""
    given = {label.source_id: label for label in reversed(() if audit.declined else audit.evidence)}
    labels, overruled = [], []
    for source in case.sources:
        said = given.get(source.source_id)
        quoted = _quoted(said, source) if said else None
        label = _Check(case, source, quoted, bool(audit.declined)).label()
        labels += [label] if label else []
        if said and (reason := _why_overruled(said, quoted, label)):
            overruled.append(
                LabelOverruled(
                    claim_id=audit.claim_id,
                    source_id=source.source_id,
                    engine_stance=said.stance,
                    stance=label.stance if label else "dropped",
                    reason=reason,
                )
            )
    return audit.model_copy(update={"evidence": tuple(labels)}), overruled


def _quoted(label: EvidenceLabel, source: Source) -> EvidenceLabel | None:
    if found := locate(label.quote, source.text):
        return label.model_copy(update={"quote": found.text})
    needs_no_quote = not label.quote.strip() and label.stance in ("unclear", "unrelated")
    return label if needs_no_quote else None


def _why_overruled(
    said: EvidenceLabel, quoted: EvidenceLabel | None, label: EvidenceLabel | None
) -> str | None:
    if not (quoted and label):
        return "quote_not_in_source"
    if label.stance != said.stance:
        reasons = {"refute": "detail_differs", "support": "detail_confirmed"}
        otherwise = "no_detail_differs" if said.stance == "refute" else "detail_not_in_source"
        return reasons.get(label.stance, otherwise)
    narrowed = (said.stance, said.specificity, label.specificity) == ("support", "exact", "partial")
    return "detail_not_in_source" if narrowed else None


@dataclass(frozen=True)
class _Check:
    """One source against one claim."""

    case: AuditCase
    source: Source
    said: EvidenceLabel | None
    declined: bool
    """The engine would not read the evidence, so code alone judges what bears on the claim."""

    def label(self) -> EvidenceLabel | None:
        """Return the label that follows from the findings which stand."""
        found = sorted([*self._quotations(), *self._rest()], key=lambda finding: finding.fact)
        differing = [f for f in found if f.status == "different"]
        confirmed = [f for f in found if f.status == "confirmed"]
        stated = [f for f in confirmed if self.case.facts[f.fact].kind in ("clause", "quote")]
        update: dict[str, object] = {"findings": tuple(found)}
        label = self.said
        if deciding := differing or stated:
            stance = "refute" if differing else "support"
            whole = differing or len(confirmed) == len(self.case.facts)
            update |= {"stance": stance, "specificity": "exact" if whole else "partial"}
            if not label or label.stance != stance:
                label = self._own_label(deciding[0].sentence)
        elif label and label.stance in ("support", "refute"):
            update |= {"stance": "unclear"}
        elif found and (not label or label.stance == "unrelated"):
            label = self._own_label(found[0].sentence)
        return label.model_copy(update=update) if label else None

    def _own_label(self, quote: str) -> EvidenceLabel:
        return EvidenceLabel(
            source_id=self.source.source_id,
            stance="unclear",
            directness="direct",
            specificity="general",
            quote=quote,
            confidence=CODE_CONFIDENCE,
        )

    def _quotations(self) -> Iterator[Finding]:
        claim, text = self.case.claim, self.source.text
        places = {(fact.kind, fact.start): n for n, fact in enumerate(self.case.facts)}
        for found in check_quotations(claim.text, text, claim.language):
            if found.place:
                yield Finding(
                    fact=places[found.kind, found.start],
                    status=found.status,
                    found=found.found if found.status == "different" else None,
                    sentence=found.place.text,
                    note=found.note if found.status != "confirmed" else "",
                )

    def _rest(self) -> Iterator[Finding]:
        seen = sightings(self.case, self.source)
        said = {finding.fact: finding for finding in self._said(seen)}
        checked = {n: self._value(n, value, said.get(n)) for n, value in seen.items()}
        yield from filter(None, checked.values())
        for place, fact in enumerate(self.case.facts):
            if fact.kind == "clause" and place in said:
                yield said[place]

    def _said(self, seen: Mapping[int, Sightings]) -> Iterator[Finding]:
        """Yield the engine's findings, each with real words of the source and its weight."""
        if not (label := self.said) or label.stance == "unrelated":
            return
        weight = 0 if label.directness == "hearsay" else DIRECTNESS[label.directness]
        for finding in (*label.findings, *self._implied(label, seen)):
            if not 0 <= finding.fact < len(self.case.facts):
                continue
            words = self.case.words_of(finding.fact)
            located = locate(finding.sentence, self.source.text)
            sentence = located.text if located else closest(words, self.source.text).text
            found = None
            if finding.status == "different":
                is_clause = self.case.facts[finding.fact].kind == "clause"
                if not (there := locate(sentence if is_clause else finding.found or "", sentence)):
                    continue
                found = there.text
            update = {"sentence": sentence, "found": found, "weight": weight * label.confidence}
            yield finding.model_copy(update=update)

    def _implied(self, label: EvidenceLabel, seen: Mapping[int, Sightings]) -> Iterator[Finding]:
        """Yield what a stance says of the facts, where the engine did not name them."""
        facts = self.case.facts
        if (label.stance, label.specificity) == ("support", "exact"):
            named = {finding.fact for finding in label.findings}
            unnamed = (place for place in range(len(facts)) if place not in named)
            yield from (Finding(fact=n, status="confirmed", sentence=label.quote) for n in unnamed)
        pointed = any(finding.status == "different" for finding in label.findings)
        if label.stance != "refute" or label.specificity == "general" or pointed:
            return
        rivals = [
            (value.other.fit, place, value.other.mention.text)
            for place, value in seen.items()
            if value.other and not value.given and value.claimed.kind != "name"
            if value.other.mention.text in label.quote
        ]
        # "$1.2 billion" against "$1,200 million" is the likeliest cause of such a refutation.
        respelled = any(
            value.claimed.quantity and value.same and value.claimed.text not in label.quote
            for value in seen.values()
            if value.same and value.same.mention.text in label.quote
        )
        clauses = [place for place, fact in enumerate(facts) if fact.kind == "clause"]
        if rivals:
            _, place, found = max(rivals)
            yield Finding(fact=place, status="different", found=found, sentence=label.quote)
        elif clauses and not respelled:
            terms = set(stems(label.quote))
            place = max(clauses, key=lambda n: len(terms & set(stems(self.case.words_of(n)))))
            yield Finding(fact=place, status="different", sentence=label.quote)

    def _value(self, place: int, seen: Sightings, said: Finding | None) -> Finding | None:
        """Return the finding on a name, number or date. Models misread them, so code compares."""
        if seen.in_table and (cell := seen.other):
            return Finding(
                fact=place, status="different", found=cell.mention.text, sentence=cell.line.text
            )
        if said and said.found and not seen.in_table:
            theirs = mentions(said.found, seen.claimed.language)
            if all(relation(seen.claimed, value) != "same" for value in theirs):
                return said
        related = seen.in_table or self.declined or (self.said and self.said.stance != "unrelated")
        if seen.same and seen.confirmed and related:
            return Finding(fact=place, status="confirmed", sentence=seen.same.line.text)
        if said and said.status == "confirmed" and seen.given:
            return said.model_copy(update={"sentence": seen.same.line.text} if seen.same else {})
        if self.said and related and seen.given and seen.claimed.kind == "name":
            return Finding(fact=place, status="unsourced", sentence="")
        return None
