"""Sources that are not independent of one another."""

from collections.abc import Sequence

from crosscheck.factcheck.search.copies import are_copies, document_of
from crosscheck.factcheck.search.model import Source


def cluster_ids(sources: Sequence[Source]) -> dict[str, str]:
    """Each source's cluster: copies, copies of copies, and passages of one document share one."""
    clusters: list[list[Source]] = []
    for source in sources:
        joined = [cluster for cluster in clusters if any(_linked(source, s) for s in cluster)]
        if not joined:
            clusters.append([source])
            continue
        for other in joined[1:]:
            joined[0].extend(other)
            clusters.remove(other)
        joined[0].append(source)
    return {
        source.source_id: f"k{number}"
        for number, cluster in enumerate(clusters, 1)
        for source in cluster
    }


def _linked(first: Source, second: Source) -> bool:
    return document_of(first) == document_of(second) or are_copies(first, second)
