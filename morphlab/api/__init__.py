"""What users call from Python. The commands are thin layers over it."""
