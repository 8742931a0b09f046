"""How long two long checklists take to fuse, beside the time to embed them alone.

python -m benchmarks.fusion [ITEMS]
"""

import itertools
import os
import random
import resource
import sys
import tempfile
import time

from crosscheck.fronts.python.fuse import fuse
from crosscheck.fusion.checklist import Checklist, Item, Option
from crosscheck.fusion.similarity import texts_to_embed
from crosscheck.models import embed

THINGS = """ladders, scales, drains, forklifts, gloves, pallets, filters, hoses, knives, lamps,
    mixers, pumps, shelves, valves, conveyors, thermometers, extinguishers, boilers, sieves"""
PLACES = """bakery, cellar, dairy, garage, kitchen, laboratory, laundry, office, shop, warehouse,
    workshop, yard, canteen, brewery, greenhouse"""
ACTIONS = "cleaned, inspected, labelled, repaired, replaced, counted, disinfected, weighed, locked"
PEOPLE = "the supervisor, a trained operator, an outside contractor, the quality team, the owner"
TIMES = "every day, every week, every month, before each shift, after any incident"
WORDINGS = (
    "The {0} in the {1} are {2} by {3} {4}, and the result is written in the log.",
    "Check that the log shows {0} in the {1} being {2} {4} by {3}.",
)


def made_up(size: int) -> list[Checklist]:
    """Half of the requirements are in both lists, in other words and under the same id."""
    rng = random.Random(0)
    things, places, actions, people, times = (
        [word.strip() for word in text.split(",")]
        for text in (THINGS, PLACES, ACTIONS, PEOPLE, TIMES)
    )
    facts = rng.sample(
        list(itertools.product(things, places, actions, people, times)), size * 3 // 2
    )
    options = (Option(label="Yes"), Option(label="No"))
    checklists = []
    for number, (wording, start) in enumerate(zip(WORDINGS, (0, size // 2), strict=True), 1):
        items = [
            Item(
                id=f"r{at}",
                section=fact[1].title(),
                question=wording.format(*fact),
                options=options,
            )
            for at, fact in enumerate(facts[start : start + size], start)
        ]
        rng.shuffle(items)
        checklists.append(Checklist(name=f"doc{number}", items=tuple(items)))
    return checklists


def measure(size: int) -> None:
    doc1, doc2 = made_up(size)
    started = time.perf_counter()
    embed(texts_to_embed([*doc1.items, *doc2.items]))
    embedded = time.perf_counter()
    report = fuse(doc1, doc2)
    seconds, baseline = time.perf_counter() - embedded, embedded - started
    fused = [result for result in report.fusion_results if result.fusable]
    wrong = sum(result.doc1_item_id != result.doc2_item_id for result in fused)
    offered = sum(pair.doc1_item_id == pair.doc2_item_id for pair in report.review)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(
        f"{size:,} by {size:,}: {seconds:.1f} s, {seconds / baseline:.1f} times embedding alone "
        f"({baseline:.1f} s); peak {peak:,.0f} MiB; {report.usage.model_calls} calls\n"
        f"  of {size // 2:,} true pairs, {len(fused) - wrong:,} fused and {offered:,} in review; "
        f"{wrong} wrong fusions; {len(report.review):,} pairs to review"
    )


def main() -> None:
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CROSSCHECK_HOME": home, "CROSSCHECK_ENGINE": "local"}
        embed(["The model is loaded before the clock starts."])
        measure(size // 10)
        measure(size)


if __name__ == "__main__":
    main()
