"""A frozen language model steered by a trained prefix, as in Li and Liang (2021)."""
