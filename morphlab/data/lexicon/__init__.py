"""The words of a corpus: how they are spelt, and which stand beside which."""
