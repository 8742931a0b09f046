"""Get or generate: the first analysis of a URL is filed for ever."""

import time
from collections.abc import Callable

from crosscheck.errors import BusyError
from crosscheck.factcheck.analysis.contract import CanonicalAnalysis, Filing
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.leases import holding
from crosscheck.runtime.store import Store

ANALYSES = "analyses"

# Short, so that a holder who died is soon replaced. A live holder renews it three times a term.
LEASE_SECONDS = 15.0
POLL_SECONDS = 0.25
# A slow model with retries finishes within this.
WAIT_SECONDS = 240.0


def filed_analysis(store: Store, url_hash: str) -> CanonicalAnalysis | None:
    return Folder(store, ANALYSES).get(url_hash, CanonicalAnalysis)


def get_or_generate(
    store: Store, url_hash: str, generate: Callable[[], CanonicalAnalysis]
) -> Filing:
    """The lease spares the cost of generating twice. The conditional write decides who files."""
    deadline = time.monotonic() + WAIT_SECONDS
    while (filed := filed_analysis(store, url_hash)) is None:
        with holding(store, f"{ANALYSES}/{url_hash}", LEASE_SECONDS) as held:
            # The last holder may have filed between our look and our lease.
            if held and filed_analysis(store, url_hash) is None:
                ours = generate()
                filed = Folder(store, ANALYSES).create(url_hash, ours)
                return Filing(reused=filed != ours, analysis=filed)
        if time.monotonic() > deadline:
            raise BusyError("Another run is still analysing this article. Try again shortly.")
        time.sleep(POLL_SECONDS)
    return Filing(reused=True, analysis=filed)
