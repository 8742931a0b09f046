"""A released path."""

from crosscheck.adapters.writers.claim_review import claim_reviews

__all__ = ["claim_reviews"]
