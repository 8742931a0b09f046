"""How indexing and search grow with the corpus: some made-up passages against ten times as many.

Each size is measured in a process of its own, so that the peaks of memory are apart.
"""

import argparse
import json
import random
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import astuple, dataclass
from itertools import accumulate, product
from pathlib import Path

from crosscheck.adapters.evidence.corpus import Corpus
from crosscheck.adapters.evidence.folder_index import index_folders
from crosscheck.factcheck.audit.labels import AuditCase
from crosscheck.factcheck.coverage.model import Claim
from crosscheck.factcheck.search.model import SearchRequest

CLAIMS = 20
SYLLABLES = ("var", "os", "len", "tar", "mi", "dun", "cal", "ren", "bo", "sel", "ard", "wick")
THINGS = ("bridge", "library", "clinic", "ferry", "school", "dairy", "reservoir", "museum")
NAMES = ["".join(parts).title() for parts in product(SYLLABLES, repeat=4)]
# As in real text, the word of rank n is about 1/n as frequent as the commonest.
FREQUENCIES = list(accumulate(1 / rank for rank in range(1, len(NAMES) + 1)))


@dataclass(frozen=True)
class Figures:
    index_seconds: float
    index_peak_mib: float
    lookup_seconds_a_claim: float
    seconds_a_claim: float


def made_up(count: int) -> Iterator[tuple[str, str]]:
    """A fact, and a passage that begins with it."""
    chance = random.Random(1)
    for _ in range(count):
        place, thing, year = chance.choice(NAMES), chance.choice(THINGS), chance.randint(1900, 2020)
        fact = f"The {thing} at {place} opened in {year}."
        others = ", ".join(chance.choices(NAMES, cum_weights=FREQUENCIES, k=20))
        yield fact, f"{fact} It has {chance.randint(5, 900)} staff, who come from {others}."


def measure(count: int) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.jsonl")
        with path.open("w", encoding="utf-8") as file:
            file.writelines(json.dumps({"text": text}) + "\n" for _, text in made_up(count))
        started = time.perf_counter()
        index = index_folders([path], Path(folder))
        corpus = Corpus(lambda: index)
        indexing = time.perf_counter() - started
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        mib = peak / (2**20 if sys.platform == "darwin" else 2**10)
        warm_up, *facts = (fact for fact, _ in made_up(CLAIMS + 1))
        time_claim(corpus, warm_up)
        lookups, totals = zip(*(time_claim(corpus, fact) for fact in facts), strict=True)
        return Figures(indexing, mib, sum(lookups) / CLAIMS, sum(totals) / CLAIMS)


def time_claim(corpus: Corpus, fact: str) -> tuple[float, float]:
    """Seconds in the index alone, and for one whole pass with its reranking and the audit."""
    from crosscheck.factcheck.local.audit import audit

    request = SearchRequest(query=fact, claim=fact)
    started = time.perf_counter()
    corpus.candidates(request)
    looked_up = time.perf_counter()
    audit([AuditCase(claim=Claim(claim_id="c", text=fact), sources=tuple(corpus.search(request)))])
    return looked_up - started, time.perf_counter() - looked_up


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--passages", type=int, default=10_000, help="the smaller size")
    count = parser.parse_args().passages
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        small, large = pool.map(measure, (count, 10 * count))
    print(f"{'passages':26}{count:>10,}{10 * count:>10,}{'ratio':>8}")
    for name, one, other in zip(vars(small), astuple(small), astuple(large), strict=True):
        print(f"{name.replace('_', ' '):26}{one:10.3f}{other:10.3f}{other / one:8.1f}")
    shares = (size.lookup_seconds_a_claim / size.seconds_a_claim for size in (small, large))
    print(f"{'lookup, share of a claim':26}" + "".join(f"{share:10.1%}" for share in shares))


if __name__ == "__main__":
    main()
