"""Claims by rule: a sentence or clause each, reworded to stand alone, citing its anchors."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from crosscheck.article.model import Article
from crosscheck.coverage.model import Anchor, ClaimDraft, Extraction, Skip, SkipReason
from crosscheck.engines.local.reading.checkable import is_checkable, is_question
from crosscheck.engines.local.reading.layout import Sentence, mask_quotations, read_sentences
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.engines.local.reading.references import References, points_back, resolve
from crosscheck.engines.local.reading.speakers import People
from crosscheck.engines.local.reading.standalone import clauses, reword
from crosscheck.text.names import names
from crosscheck.text.words import content_words, fold, words

# With fewer content words and no anchor, a sentence says too little to search for.
FEWEST_CONTENT_WORDS = 3
# More terms than this only blur a query.
MOST_SEARCH_TERMS = 10
# The rows of a table or list share a claim up to this length, since a row alone means little.
LONGEST_TABLE = 400

_LINK = re.compile(r"https?://\S+|pic\.twitter\.com/\S+")


@dataclass(frozen=True)
class _Passage:
    sentence: Sentence
    anchors: tuple[Anchor, ...]


def extract_claims(article: Article, anchors: Sequence[Anchor]) -> Extraction:
    """Every statement of the article. Each anchor is cited or skipped."""
    return _extract(article, anchors, anchored_only=False)


def fill_gaps(article: Article, missing: Sequence[Anchor]) -> Extraction:
    """Only the claims and skips that account for `missing`."""
    return _extract(article, missing, anchored_only=True)


def _extract(article: Article, anchors: Sequence[Anchor], anchored_only: bool) -> Extraction:
    english = article.language == "en"
    sentences = read_sentences(article)
    if not any(sentence.kind == "prose" for sentence in sentences):
        sentences = [replace(s, kind="prose") if s.kind == "fragment" else s for s in sentences]
    people = People(sentences if english else ())
    if english:
        sentences = [clause for sentence in sentences for clause in clauses(sentence)]
    passages = list(_passages(article.text, sentences, anchors))
    read = [passage.sentence for passage in passages]
    resolved = resolve(read, people) if english else [References()] * len(read)

    claims: dict[str, ClaimDraft] = {}
    reasons: dict[str, SkipReason] = dict.fromkeys((a.anchor_id for a in anchors), "boilerplate")
    for passage, references in zip(passages, resolved, strict=True):
        if anchored_only and not passage.anchors:
            continue
        reason = _why_no_claim(passage, references, article.language)
        if reason is None:
            claim = _claim(passage, references, people, article.language)
            if claims.setdefault(fold(claim.text), claim) is not claim:
                reason = "duplicate"
        for anchor in passage.anchors:
            if reason:
                reasons[anchor.anchor_id] = reason
            else:
                del reasons[anchor.anchor_id]
    skips = (Skip(anchor_id=anchor_id, reason=reason) for anchor_id, reason in reasons.items())
    return Extraction(claims=tuple(claims.values()), skips=tuple(skips))


def _passages(
    text: str, sentences: Sequence[Sentence], anchors: Sequence[Anchor]
) -> Iterator[_Passage]:
    """Sentences, joined where an anchor runs across them. An anchor in a dateline is in none."""
    anchors = sorted(anchors, key=lambda anchor: anchor.start)
    starts = [anchor.start for anchor in anchors]
    at = taken = 0
    while at < len(sentences):
        first = sentences[at]
        start, end, held, parts = first.start, first.end, [], 0
        while at < len(sentences) and (
            not parts or sentences[at].start < end or _same_table(first, sentences[at])
        ):
            end = max(end, sentences[at].end)
            while taken < bisect_left(starts, end):
                anchor = anchors[taken]
                if anchor.end > first.start:
                    held.append(anchor)
                    start, end = min(start, anchor.start), max(end, anchor.end)
                taken += 1
            at, parts = at + 1, parts + 1
        if (start, end) != (first.start, first.end):
            whole = text[start:end]
            first = Sentence(start, end, whole, first.line, first.kind, mask_quotations(whole))
        yield _Passage(first, tuple(held))


def _same_table(first: Sentence, row: Sentence) -> bool:
    both = first.kind == row.kind == "fragment"
    return both and row.end - first.start <= LONGEST_TABLE and any(map(str.isdigit, row.text))


def _why_no_claim(passage: _Passage, references: References, language: str) -> SkipReason | None:
    sentence = passage.sentence
    if sentence.kind == "navigation" or sentence.kind == "boilerplate":
        return sentence.kind
    text = _LINK.sub("", sentence.text)
    if passage.anchors:
        rest = text
        for anchor in passage.anchors[:FEWEST_CONTENT_WORDS]:
            rest = rest.replace(anchor.text, "") if anchor.kind != "quote" else rest
        return None if words(rest) else "not_a_fact"
    if sentence.kind != "prose" or is_question(sentence):
        return "not_a_fact"
    if len(content_words(text, language)) < FEWEST_CONTENT_WORDS and len(text) < 12 + 20 * (
        " " in text
    ):
        return "not_a_fact"
    if language == "en" and cues("routine").find(text):
        return "boilerplate"
    return None


def _claim(passage: _Passage, references: References, people: People, language: str) -> ClaimDraft:
    sentence, anchors = passage.sentence, passage.anchors
    text, checkable = sentence.text, not is_question(sentence)
    if language == "en":
        text = reword(sentence, references, people)
        checkable = is_checkable(sentence, any(anchor.kind == "number" for anchor in anchors))
    text = " ".join(_LINK.sub("", text).replace("\n", "; ").split())
    if any(anchor.kind != "quote" and anchor.text not in text for anchor in anchors):
        text = sentence.text
    entities = tuple(dict.fromkeys(name.text for name in names(text, language)))
    return ClaimDraft(
        text=text,
        passage=sentence.text,
        anchor_ids=tuple(anchor.anchor_id for anchor in anchors),
        entities=entities,
        search_terms=_search_terms(text, entities, language),
        checkable=checkable,
    )


def _search_terms(text: str, entities: Sequence[str], language: str) -> tuple[str, ...]:
    named = {word for entity in entities for word in words(entity)}
    terms = (
        word.lower()
        for word in content_words(text, language)
        if word not in named and not word.isdigit() and len(word) > 1 and word not in cues("speech")
    )
    return tuple(dict.fromkeys(terms))[:MOST_SEARCH_TERMS]
