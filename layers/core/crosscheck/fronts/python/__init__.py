"""The two jobs, run in this process: the Python interface, which the command line calls."""
