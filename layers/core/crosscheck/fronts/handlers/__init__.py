"""The Lambda handlers. Each parses its event, calls one stage and returns."""
