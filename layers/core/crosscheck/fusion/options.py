"""Merging the options of two items by polarity: "is signed" is more like "is not signed" than
like "yes", and must pair with "yes"."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Literal

from crosscheck.fusion.checklist import Option
from crosscheck.fusion.clauses import read_clauses
from crosscheck.fusion.contract import FusedOption
from crosscheck.fusion.item_text import is_bare_answer, plain
from crosscheck.fusion.terms import find_terms
from crosscheck.fusion.vetoes import number_veto
from crosscheck.fusion.wording import gist, joined

Polarity = Literal["yes", "no", "partly", "not_applicable"]


def polarity(label: str) -> Polarity:
    terms = find_terms(label)
    meanings = {term.meaning for term in terms}
    if terms and terms[0].meaning == "not_applicable" and terms[0].start == 0:
        return "not_applicable"
    if meanings & {"negation", "denial", "failing"}:
        return "no"
    return "partly" if "partly" in meanings else "yes"


def merge_options(doc1: Sequence[Option], doc2: Sequence[Option]) -> tuple[FusedOption, ...]:
    """Every option once: those of doc1 in their order, then the rest of doc2."""
    partners = _partners([option.label for option in doc1], [option.label for option in doc2])
    merged = [
        _merged(option, doc2[partners[at]]) if at in partners else _alone(option, "doc1")
        for at, option in enumerate(doc1)
    ]
    paired = set(partners.values())
    rest = [_alone(option, "doc2") for at, option in enumerate(doc2) if at not in paired]
    return (*merged, *rest)


def _partners(doc1: Sequence[str], doc2: Sequence[str]) -> dict[int, int]:
    """For options of doc1, the place of the same answer in doc2. In doubt, an option has none."""
    if not doc1 or not doc2:
        return {}
    poles1, poles2 = list(map(polarity, doc1)), list(map(polarity, doc2))
    plain1, plain2 = list(map(plain, doc1)), list(map(plain, doc2))
    gists1, gists2 = ([gist(label, "en") for label in labels] for labels in (doc1, doc2))
    scales = _same_scale(doc1, doc2, poles1, poles2)

    def alike(at1: int, at2: int) -> bool:
        pole, one, other = poles1[at1], doc1[at1], doc2[at2]
        if pole != poles2[at2]:
            return False
        sole = poles1.count(pole) == poles2.count(pole) == 1
        same = sole and (scales or pole == "not_applicable")
        same = same or gists1[at1] == gists2[at2] != []
        return same and not number_veto(read_clauses(one, "en"), read_clauses(other, "en"))

    partners: dict[int, int] = {}
    tests: tuple[Callable[[int, int], bool], ...] = (lambda a, b: plain1[a] == plain2[b], alike)
    for test in tests:
        free1 = [at for at in range(len(doc1)) if at not in partners]
        free2 = sorted(set(range(len(doc2))) - set(partners.values()))
        links = [(at1, at2) for at1 in free1 for at2 in free2 if test(at1, at2)]
        ends1, ends2 = Counter(at for at, _ in links), Counter(at for _, at in links)
        partners |= {at1: at2 for at1, at2 in links if ends1[at1] == ends2[at2] == 1}
    return partners


def _same_scale(
    doc1: Sequence[str], doc2: Sequence[str], poles1: list[Polarity], poles2: list[Polarity]
) -> bool:
    """Do both offer a yes and a no that mean the same?

    Forms put the good answer first. If one opens with "absent" and the other with "conforms",
    the no of one is the yes of the other. A bare "yes" and "no" may come in either order.
    """
    if not {"yes", "no"} <= set(poles1) & set(poles2):
        return False
    orders = {poles.index("yes") < poles.index("no") for poles in (poles1, poles2)}
    yeses = doc1[poles1.index("yes")], doc2[poles2.index("yes")]
    return len(orders) == 1 or all(map(is_bare_answer, yeses))


def _merged(doc1: Option, doc2: Option) -> FusedOption:
    return FusedOption(
        label=joined(doc1.label, doc2.label),
        source="both",
        original_doc1=doc1.label,
        original_doc2=doc2.label,
        checked=doc1.checked if doc1.checked == doc2.checked else None,
    )


def _alone(option: Option, source: Literal["doc1", "doc2"]) -> FusedOption:
    return FusedOption(
        label=option.label,
        source=source,
        original_doc1=option.label if source == "doc1" else None,
        original_doc2=option.label if source == "doc2" else None,
        checked=option.checked,
    )
