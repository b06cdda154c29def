"""The character-level Transformer."""
