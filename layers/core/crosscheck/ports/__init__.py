"""What the domain asks of the outside world: an engine, evidence and a store."""
