"""A released path. The writers are in `crosscheck.adapters.writers`."""
