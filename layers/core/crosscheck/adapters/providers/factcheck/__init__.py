"""A language model as analyst, claim extractor and auditor."""
