"""Frames: sentences with one blank."""
