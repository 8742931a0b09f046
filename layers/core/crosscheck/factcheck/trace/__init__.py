"""The events that record each decision, and the check that none is missing."""
