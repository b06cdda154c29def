"""The words of a corpus, which stand beside which, and the baseline filler made of those counts."""
