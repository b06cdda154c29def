"""A config in, a run folder out, and reports over run folders."""
