"""The embedder and the pair judge that need no key: a small model, and rules."""
