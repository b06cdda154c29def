"""The trained whole-word filler, which joins a word network, counts and a masked language model."""
