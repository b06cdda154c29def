"""Reading a file of gold answers and a file of predictions, and lining them up."""

from morphlab.data.morphology.answers.golds import paired_answers

__all__ = ["paired_answers"]
