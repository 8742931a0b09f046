"""The files and links that were offered as evidence, and what became of each."""
