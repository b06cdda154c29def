"""Rows of lemmas, tags and forms: where they come from and how they are augmented."""
