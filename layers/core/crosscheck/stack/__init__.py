"""The deployed system, run on one machine."""
