"""Language models behind an API: one engine and one set of prompts, over thin transports."""
