"""Two checklists made into one."""
