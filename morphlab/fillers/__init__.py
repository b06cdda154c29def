"""Ways to propose words for the blank in a frame."""
