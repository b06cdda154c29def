"""Working on a half-filled table: completing it, checking it, and choosing what to ask."""
