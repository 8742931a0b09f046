"""How the local engine reads an article: by rules and word lists, with no model."""
