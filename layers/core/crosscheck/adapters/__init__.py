"""Everything that touches the outside world: services, stores and files."""
