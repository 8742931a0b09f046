"""Language models behind an API: one set of prompts, over thin transports."""
