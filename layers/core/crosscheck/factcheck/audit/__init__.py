"""Labels for a claim and for each of its sources."""
