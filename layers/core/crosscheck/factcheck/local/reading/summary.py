"""An extractive summary: the central, plain sentences that can be read alone, in their order."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from crosscheck.factcheck.article.model import Article
from crosscheck.factcheck.local.reading.checkable import is_opinion, is_question
from crosscheck.factcheck.local.reading.devices import loaded_words
from crosscheck.factcheck.local.reading.layout import FURNITURE, Sentence
from crosscheck.factcheck.local.reading.phrases import cues, lexicon, listed
from crosscheck.factcheck.local.reading.references import (
    after_connective,
    has_loose_pronoun,
    is_bare_quotation,
    points_back,
)
from crosscheck.factcheck.local.reading.speakers import People, capitalised
from crosscheck.text.quotations import MASK
from crosscheck.text.words import stems

# The contract asks for 4 to 6 sentences. One more is taken for each dozen in the article.
FEWEST, MOST, SENTENCES_PER_EXTRA = 4, 6, 12
# A sentence with this share of its words already in one chosen sentence repeats it.
REPEATS = 0.7
# Above this share of quoted text, a sentence is its quotation and little else.
MOSTLY_QUOTED = 0.5
# Outside these lengths in characters, a sentence is an exclamation or a list.
SHORTEST, LONGEST = 30, 360
# What each fault leaves of a sentence's worth: a loaded word, an opinion, being a quotation,
# an odd length, and leaning on an earlier sentence ("But", "these", a surname never introduced).
LOADED, OPINION, QUOTED, ODD_LENGTH, LEANING = 0.7, 0.4, 0.15, 0.4, 0.65
# News puts its point first: the opening sentence counts four times what a late one does.
LEAD_BONUS = 3.0
# A sentence with a figure tells the reader more than one without.
FIGURE = 1.15


@dataclass(frozen=True)
class _Candidate:
    sentence: Sentence
    stems: frozenset[str]
    worth: float
    dangles: bool
    needs: frozenset[str]
    """The full names of those whom it calls by surname alone."""


def summarise(article: Article, sentences: Sequence[Sentence]) -> str:
    """Never longer than the article, and never a word that it lacks."""
    story = [sentence for sentence in sentences if sentence.kind not in FURNITURE]
    prose = [sentence for sentence in story if sentence.kind == "prose"]
    disputed = _disputed(story)
    prose = [sentence for sentence in prose if sentence.line not in disputed]
    pool = [s for s in prose if s.ended and _is_whole(s)] or prose or story or sentences
    if not pool:
        return article.text.strip()
    wanted = min(MOST, FEWEST + len(pool) // SENTENCES_PER_EXTRA)
    summary, end = "", 0
    for sentence in _choose(_candidates(pool, article), wanted):
        summary += (" " if summary and sentence.start > end else "") + sentence.text
        end = sentence.end
    return summary


def _disputed(story: Sequence[Sentence]) -> set[int]:
    """The lines on which a fact-check states the claim that it is about to dispute."""
    lines = set()
    for sentence, following in pairwise(story):
        label, _, rest = sentence.text.partition(":")
        if label in cues("disputed"):
            lines.add(sentence.line if rest else following.line)
    return lines


def _is_whole(sentence: Sentence) -> bool:
    """Not one sentence out of a longer quotation, which would read as the reporter's."""
    text, narration = sentence.text, sentence.narration
    opened = narration[0] != MASK or text[0] in "“\"‘'«„「"
    return opened and (narration[-1] != MASK or text.rstrip(".!?")[-1:] in "”\"’'»“」")


def _candidates(pool: Sequence[Sentence], article: Article) -> list[_Candidate]:
    stemmed = [frozenset(stems(sentence.text, article.language)) for sentence in pool]
    spread = Counter(stem for found in stemmed for stem in found)
    spread.update(2 * stems(article.title, article.language))
    english = article.language == "en"
    people = People(pool if english else ())
    found, place = [], 0
    for sentence, own in zip(pool, stemmed, strict=True):
        # Between a sum and a mean: a long sentence says more, but not in proportion.
        central = sum(math.log(1 + spread[stem]) for stem in own) / (len(own) + 5) ** 0.8
        plainness = _plainness(sentence, english)
        worth = central * plainness
        if plainness > OPINION * FIGURE:  # An opening quip or quotation is not the lead.
            place += 1
            worth *= 1 + LEAD_BONUS / place
        named = {run.text: people.full_name(run.text) for run in capitalised(sentence.narration)}
        needs = frozenset(full for short, full in named.items() if full != short)
        found.append(_Candidate(sentence, own, worth, _dangles(sentence, article.language), needs))
    return found


def _plainness(sentence: Sentence, english: bool) -> float:
    text, narration = sentence.text, sentence.narration
    worth = FIGURE if re.search(r"\d", text) else 1.0
    if sentence.quoted_share > MOSTLY_QUOTED:
        worth *= QUOTED
    if not SHORTEST <= len(text) <= LONGEST or is_question(sentence):
        worth *= ODD_LENGTH
    if not english:
        return worth
    if cues("routine").find(text) or is_opinion(sentence):
        worth *= OPINION
    pointing = len(cues("demonstratives").find(narration)) > len(
        cues("no_pointers").find(narration)
    )
    if pointing or after_connective(narration):
        worth *= LEANING
    return worth * LOADED ** len(loaded_words(text))


def _dangles(sentence: Sentence, language: str) -> bool:
    narration = sentence.narration
    if language != "en":
        pronouns = lexicon("cues")["pronouns"].get(language, "")
        return is_bare_quotation(sentence) or narration.split()[0].lower() in listed(pronouns)
    return is_bare_quotation(sentence) or points_back(narration) or has_loose_pronoun(narration)


def _choose(candidates: Sequence[_Candidate], wanted: int) -> list[Sentence]:
    """Greedy. A sentence that dangles may only make up the number, after the one it leans on."""
    chosen: dict[int, _Candidate] = {}
    while len(chosen) < wanted:
        gains = {}
        said = " ".join(candidate.sentence.text for candidate in chosen.values())
        for at, candidate in enumerate(candidates):
            overlap = max((_overlap(candidate, other) for other in chosen.values()), default=0)
            led_in = len(chosen) < FEWEST and (at == 0 or at - 1 in chosen)
            if at not in chosen and overlap < REPEATS and (led_in or not candidate.dangles):
                strangers = any(name not in said for name in candidate.needs)
                gain = candidate.worth * (1 - overlap) * (LEANING if strangers else 1)
                gains[at] = (not candidate.dangles, gain)
        if not gains:
            break
        best = max(gains, key=lambda at: gains[at])
        chosen[best] = candidates[best]
    return [chosen[at].sentence for at in sorted(chosen)]


def _overlap(candidate: _Candidate, other: _Candidate) -> float:
    return len(candidate.stems & other.stems) / max(len(candidate.stems), 1)
