"""The people whom an article names, and who speaks in a sentence."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence

from crosscheck.engines.local.reading.layout import MASK, Sentence
from crosscheck.engines.local.reading.phrases import cues
from crosscheck.text.sentences import Span
from crosscheck.text.words import fold, stopwords, words

_PART = r"(?:[A-Z]\.|(?:Mrs?|Ms|Dr|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Prof|Rev)\.|[A-ZÀ-Þ](?:[\w-]|['’](?=[A-Z])){1,30})"
NAME = re.compile(rf"(?<![\w-]){_PART}(?: (?:(?:van|von|de|der|bin|al) )?{_PART}){{0,7}}")
_PRONOUN = re.compile(r"\b(?:[Hh]e|[Ss]he)\b")
# Between a speaker and the verb: an apposition, and a short adverb or auxiliary.
_BEFORE_VERB = re.compile(
    rf"(?:, [^,{MASK}]{{2,90}},| \([^()]{{1,20}}\))? (?:(?:also|later|then|has|had|\w+ly) ){{0,2}}"
)
_OBJECT = re.compile(r"\b(?:of|for|to|with|from|in|at|by|on|about|against|near|and) (?:the )?$")
_DATE_WORD = re.compile(
    r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|January|February|March|April|May|June|July"
    r"|August|(?:Septem|Octo|Novem|Decem)ber"
)


def capitalised(narration: str) -> list[Span]:
    """Runs of capitalised words, titles included, less dates and a sentence's opening word."""
    found = []
    for run in NAME.finditer(narration):
        parts, start = run[0].split(" "), run.start()
        while parts and (fold(parts[0]) in stopwords("en") or _DATE_WORD.fullmatch(parts[0])):
            start += len(parts.pop(0)) + 1
        while parts and _DATE_WORD.fullmatch(parts[-1]):
            parts.pop()
        if name := " ".join(parts):
            found.append(Span(start, start + len(name), name))
    return found


def speaker(narration: str) -> Span | None:
    """The name, "he" or "she" that is plainly the subject of the first verb of speech."""
    verbs = cues("speech").find(narration)
    if not verbs:
        return None
    verb = verbs[0]
    pronouns = [Span(*found.span(), found[0]) for found in _PRONOUN.finditer(narration)]
    inverted = narration[: verb.start].rstrip(" ,").endswith(MASK)
    for name in capitalised(narration) + pronouns:
        if inverted:
            if name.start == verb.end + 1 and narration[name.end : name.end + 1] in ",.":
                return name
        elif _BEFORE_VERB.fullmatch(narration, name.end, verb.start) and name.end < verb.start:
            return None if _OBJECT.search(narration[: name.start][-20:]) else name
    return None


def is_attributed(narration: str) -> bool:
    return bool(cues("speech").find(narration) or cues("sourcing").find(narration))


def without_titles(name: str) -> str:
    """ "Gov. Ada Vell" is "Ada Vell"."""
    titles = [title for title in cues("titles").find(name) if title.end < len(name) - 1]
    return name[titles[-1].end :].lstrip(". ") if titles else name


class People:
    """A name is a person's if it has a title somewhere, or speaks and is no institution's."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._surnames: set[str] = set()
        self._full_names: dict[str, set[str]] = defaultdict(set)
        self._sexes: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            if sentence.kind == "prose":
                self._learn(sentence.narration)

    def __contains__(self, name: str) -> bool:
        return name.split()[-1] in self._surnames

    def full_name(self, name: str) -> str:
        """A surname with its first name, if the article gives it exactly one."""
        known = self._full_names.get(name, set())
        return next(iter(known)) if len(known) == 1 and name in self else name

    def fits(self, name: str, pronoun: str) -> bool:
        """False if a title such as "Mrs" rules the pronoun out."""
        return name in self and self._sexes[name.split()[-1]] <= _sexes([pronoun])

    def _learn(self, narration: str) -> None:
        speaking = speaker(narration)
        for run in capitalised(narration):
            name = without_titles(run.text)
            before = words(narration[: run.start][-30:])[-1:]
            if cues("institutions").find(name) or name in cues("titles") or name.isupper():
                continue
            parts = name.split()
            adjoining = narration[: run.start][-2:-1].isalpha()
            titled = name != run.text or (adjoining and before[0] in cues("titles"))
            if titled or (run == speaking and [fold(word) for word in before] != ["the"]):
                self._surnames.add(parts[-1])
                self._sexes[parts[-1]] |= _sexes(words(run.text.removesuffix(name)))
            if len(parts) > 1:
                self._full_names[parts[-1]].add(name)


def _sexes(found: Sequence[str]) -> set[str]:
    return {sex for sex in ("male", "female") for word in found if word in cues(sex)}
