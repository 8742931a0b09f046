"""AWS clients, their settings, starting the state machine, and metrics."""
