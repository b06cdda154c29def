"""Hallucination: new training examples made by changing the stems of real ones."""
