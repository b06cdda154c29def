"""Plain torch networks, with their decoding, saving and loading."""
