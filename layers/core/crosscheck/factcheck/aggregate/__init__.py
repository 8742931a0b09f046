"""From labels to verdicts and the R, G, B and A metrics."""
