"""A chat model as a filler."""
