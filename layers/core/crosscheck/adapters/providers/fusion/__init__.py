"""Models behind an API as embedder and pair judge."""
