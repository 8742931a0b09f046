"""An extractive summary: the central, plain sentences that can be read alone, in their order."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from crosscheck.article.model import Article
from crosscheck.engines.local.reading.checkable import is_checkable, is_question
from crosscheck.engines.local.reading.devices import loaded_words
from crosscheck.engines.local.reading.layout import FURNITURE, MASK, Sentence
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.engines.local.reading.references import after_connective, points_back
from crosscheck.engines.local.reading.speakers import speaker
from crosscheck.text.words import stems

# The contract asks for 4 to 6 sentences. One more is taken for each dozen in the article.
FEWEST, MOST, SENTENCES_PER_EXTRA = 4, 6, 12
# A sentence with this share of its words already in one chosen sentence repeats it.
REPEATS = 0.7
# Outside these lengths in characters, a sentence is an exclamation or a list.
SHORTEST, LONGEST = 40, 360
# What each fault leaves of a sentence's worth.
LOADED, OPINION, QUOTED, ODD_LENGTH, CONNECTIVE = 0.65, 0.45, 0.35, 0.4, 0.7
# News puts its point first, so the opening sentence counts this much more than the last.
LEAD_BONUS = 1.5


@dataclass(frozen=True)
class _Candidate:
    sentence: Sentence
    stems: frozenset[str]
    worth: float
    dangles: bool


def summarise(article: Article, sentences: Sequence[Sentence]) -> str:
    """Never longer than the article, and never a word that it lacks."""
    story = [sentence for sentence in sentences if sentence.kind not in FURNITURE]
    prose = [sentence for sentence in story if sentence.kind == "prose"]
    pool = [s for s in prose if s.ended and _is_whole(s)] or prose or story or sentences
    if not pool:
        return article.text.strip()
    wanted = min(MOST, FEWEST + len(pool) // SENTENCES_PER_EXTRA)
    summary, end = "", 0
    for sentence in _choose(_candidates(pool, article), wanted):
        summary += (" " if summary and sentence.start > end else "") + sentence.text
        end = sentence.end
    return summary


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
    found = []
    for at, (sentence, own) in enumerate(zip(pool, stemmed, strict=True)):
        central = sum(math.log(spread[stem]) + 0.1 for stem in own) / math.sqrt(len(own) + 5)
        worth = (
            central * (1 + LEAD_BONUS / math.sqrt(at + 1)) * QUOTED ** (2 * sentence.quoted_share)
        )
        if not SHORTEST <= len(sentence.text) <= LONGEST or is_question(sentence):
            worth *= ODD_LENGTH
        if english:
            worth *= _plainness(sentence)
        found.append(_Candidate(sentence, own, worth, english and _dangles(sentence)))
    return found


def _plainness(sentence: Sentence) -> float:
    plainness = LOADED ** len(loaded_words(sentence.text))
    if cues("routine").find(sentence.text) or not is_checkable(sentence, has_figure=False):
        plainness *= OPINION
    return plainness * CONNECTIVE if after_connective(sentence.narration) else plainness


def _dangles(sentence: Sentence) -> bool:
    speaking = speaker(sentence.narration)
    unsigned = not re.search(r"\w", sentence.narration)
    return unsigned or points_back(sentence.narration) or bool(speaking and speaking.text.islower())


def _choose(candidates: Sequence[_Candidate], wanted: int) -> list[Sentence]:
    """Greedy. A sentence that dangles may only make up the number, after the one it leans on."""
    chosen: dict[int, _Candidate] = {}
    while len(chosen) < wanted:
        gains = {}
        for at, candidate in enumerate(candidates):
            overlap = max((_overlap(candidate, other) for other in chosen.values()), default=0)
            led_in = len(chosen) < FEWEST and (at == 0 or at - 1 in chosen)
            if at not in chosen and overlap < REPEATS and (led_in or not candidate.dangles):
                gains[at] = (not candidate.dangles, candidate.worth * (1 - overlap))
        if not gains:
            break
        best = max(gains, key=lambda at: gains[at])
        chosen[best] = candidates[best]
    return [chosen[at].sentence for at in sorted(chosen)]


def _overlap(candidate: _Candidate, other: _Candidate) -> float:
    return len(candidate.stems & other.stems) / max(len(candidate.stems), 1)
