"""Weights & Biases. Nothing imports this package unless the user asks for W&B."""
