"""Fitting with Lightning: the one `fit`, the base module, streams of batches, and optimisers."""
